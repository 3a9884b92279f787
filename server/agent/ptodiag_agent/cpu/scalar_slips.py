"""Slips in axes, offsets, bounds, conditions and constants."""

from __future__ import annotations

import ast
import math
from collections.abc import Iterator

from .site import INDICES, OPERATORS, Site, binary
from .slices import callee_of
from .slip import Slip

_COMPARISONS = {ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=", ast.Eq: "==", ast.NotEq: "!="}
_KNOWN_CONSTANTS = (
    0.044715,
    math.sqrt(2 / math.pi),
    math.sqrt(0.5),
    1.702,
    math.log(2),
    math.log2(math.e),
    127.0,
    255.0,
)


def of(node: ast.expr, site: Site, factor: float | None) -> Iterator[Slip]:
    kind, role, parent = site.kind(node), site.role(node), site.parent(node)
    if role == "fixed" or isinstance(getattr(node, "ctx", None), ast.Store) or isinstance(parent, ast.UnaryOp):
        return
    if isinstance(node, ast.Compare) and len(node.ops) == 1:
        left, right = site.text(node.left), site.text(node.comparators[0])
        yield from (Slip("comparison", 2, node, f"{left} {sign} {right}") for sign in _COMPARISONS.values())
    elif kind == "flag" and isinstance(node, ast.Constant):
        yield Slip("flag", 1.5, node, str(not node.value))
    elif kind == "enumerator" and isinstance(node, ast.Attribute) and node.attr.startswith("CAST_"):
        for cost, mode in enumerate(("RINT", "ROUND", "TRUNC", "FLOOR", "CEIL")):
            yield Slip("rounding", 2 + cost / 2, node, f"{site.text(node.value)}.CAST_{mode}")
    elif kind == "integer" and role == "axis":
        yield from (Slip("axis", 1.5 + index / 2, node, axis) for index, axis in enumerate(("-1", "0", "1", "-2")))
    elif kind in (*INDICES, "number"):
        yield from _other_names(node, kind, site)
        yield from _arithmetic(node, kind, role, site)
        if kind == "number":
            yield from _constants(node, site, factor)
        else:
            yield from _indices(node, role, site)


def _other_names(node: ast.expr, kind: str, site: Site) -> Iterator[Slip]:
    is_shared = not site.functions and kind == "integer"  # It most likely sets a shape too.
    if isinstance(node, (ast.Name, ast.Attribute, ast.Constant)) and not is_shared:
        own = site.describe(node).get("text")
        for name in site.named(kind) if isinstance(node, ast.Constant) else site.named(*{kind, "integer"}):
            if site.names[name].get("text") != own:
                cost = 6 if isinstance(node, ast.Constant) else 2.5 if site.names[name]["kind"] == kind else 5
                yield Slip("operand", 1 if site.is_unused(name) else cost, node, name)


def _arithmetic(node: ast.expr, kind: str, role: str, site: Site) -> Iterator[Slip]:
    if not isinstance(node, ast.BinOp) or type(node.op) not in OPERATORS:
        return
    left, sign, right = site.text(node.left), OPERATORS[type(node.op)], site.text(node.right)
    what = "constant" if kind == "number" else role or "offset"
    yield from (Slip(what, 3, node, part) for part in (left, right))
    others = {"+": "-*", "-": "+", "*": "+/" if kind == "number" else "+", "/": "*"}
    yield from (Slip(what, 3.5, node, binary(left, other, right)) for other in others.get(sign, ""))
    if sign in ("-", "/"):
        yield Slip(what, 3.5, node, binary(right, sign, left))
    if sign == "//":
        yield Slip(
            "bound",
            1 if role == "bound" else 2.5,
            node,
            binary(binary(binary(left, "+", right), "-", "1"), sign, right),
        )
    if sign in ("//", "%"):
        for divisor in (right, *site.named("integer")):
            yield Slip(what, 2 if divisor == right else 2.6, node, binary(left, "%" if sign == "//" else "//", divisor))


def _indices(node: ast.expr, role: str, site: Site) -> Iterator[Slip]:
    text, parent = site.text(node), site.parent(node)
    what = role or "offset"
    literal = node.value if isinstance(node, ast.Constant) else None
    is_whole = not isinstance(parent, ast.BinOp)
    if isinstance(literal, int):
        cost = 2.5 if role == "bound" or not is_whole else 5
        yield from (Slip(what, cost, node, str(other)) for other in (literal - 1, literal + 1) if other >= 0)
        yield from (Slip(what, cost + 2, node, str(other)) for other in (literal * 2, literal // 2, 0))
    elif is_whole or site.kind(node) == "symbol":
        yield from (Slip(what, 2.5 if role == "bound" else 5, node, binary(text, sign, "1")) for sign in "+-")

    block = _block_length(node, site)
    indices = [site.text(loop.target) for loop in site.loops if isinstance(loop.target, ast.Name)]
    if isinstance(node, ast.Name) and node.id in indices and not isinstance(getattr(parent, "op", None), ast.Mult):
        lengths = [(1 if block else 9, block or "1"), *((3, name) for name in site.named("integer"))]
        yield from (Slip("offset", cost, node, binary(text, "*", length)) for cost, length in lengths)
    if block and site.kind(node) == "integer":
        # A loop's body is traced once, so a Python counter in it never advances.
        cost = 1 if isinstance(node, ast.Name) and site.is_carried(node.id) else 3.5
        for index in indices:
            yield Slip("offset", cost, node, binary(index, "*", block))
            yield Slip("offset", cost + 1, node, index)
        yield Slip("offset", 4, node, block)
    if role == "offset" and is_whole and site.kind(node) == "symbol":
        yield Slip("offset", 4, node, "0")
        for name in site.named("symbol"):
            yield Slip("offset", 2 if site.is_unused(name) else 5, node, binary(text, "+", name))


def _block_length(node: ast.expr, site: Site) -> str:
    """For an offset of a view or of an assemble, the length of the block along that axis."""
    offsets = site.parent(node)
    holder = site.parent(offsets) if isinstance(offsets, (ast.List, ast.Tuple)) else None
    call = site.parent(holder) if isinstance(holder, ast.keyword) else holder
    if (
        not isinstance(offsets, (ast.List, ast.Tuple))
        or site.argument(call, "offsets") is not offsets
        and not _is_assemble(call)
    ):
        return ""
    axis = offsets.elts.index(node)
    written = getattr(site.argument(call, "shape"), "elts", [])
    known = site.describe(call.args[0]).get("shape", []) if isinstance(call, ast.Call) and _is_assemble(call) else []
    return site.text(written[axis]) if axis < len(written) else str(known[axis]) if axis < len(known) else ""


def _is_assemble(call: ast.AST | None) -> bool:
    return call is not None and callee_of(call) == "assemble"


def _constants(node: ast.expr, site: Site, factor: float | None) -> Iterator[Slip]:
    text = site.text(node)
    try:
        value = float(ast.literal_eval(node))
    except ValueError:
        yield Slip("constant", 4, node, binary("1.0", "/", text))
        yield from (Slip("constant", 5, node, binary(text, "**", power)) for power in ("0.5", "2"))
        return
    usual = [
        (2.5, value * 10),
        (2.5, value / 10),
        (2.5, -value),
        (4, value * 2),
        (4, value / 2),
        (4, value + 1),
        (4, value - 1),
    ]
    usual += [(3.5, 1 / value), (4, value * 100), (4, value / 100), (5, 0.0), (5, 1.0)] if value else []
    usual += [(3, small) for small in (1e-5, 1e-6, 1e-8, 1e-12) if 0 < value <= 0.1]
    usual += [(2, float(f"{known:.10g}")) for known in _KNOWN_CONSTANTS if 0.8 < value / known < 1.25]
    usual += [(2.2, float(f"{scaled:.3g}")) for scaled in (value * factor, value / factor)] if factor else []
    yield from (Slip("constant", cost, node, repr(float(f"{other:.12g}"))) for cost, other in usual)
