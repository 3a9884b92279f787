"""Slips in ops and their operands."""

from __future__ import annotations

import ast
import itertools
import sys
from collections.abc import Iterator

from .site import OPERATORS, Site, binary, parameters_of_op
from .slices import callee_of
from .slip import Slip

_FAMILIES = [
    family.split()
    for family in (
        "sum amax amin",
        "maximum minimum",
        "max min",
        "argmax argmin",
        "add sub mul div",
        "sqrt rsqrt reciprocal",
        "exp exp2 expm1",
        "log log2 log1p log10",
        "sin cos",
        "sigmoid tanh relu",
        "abs neg relu",
        "floor ceil round trunc",
        "gt ge lt le eq ne",
        "triu tril",
        "zeros ones",
        "is_loop_begin is_loop_end",
    )
]
_FORGOTTEN = ("neg", "abs", "sqrt", "rsqrt", "reciprocal", "exp", "relu", "sigmoid")


def of(node: ast.expr, site: Site) -> Iterator[Slip]:
    if isinstance(getattr(node, "ctx", None), ast.Store):
        return
    if isinstance(node, ast.Call):
        yield from _other_functions(node, site)
        yield from _options(node, site)
        yield from _exchanges(node, [arg for arg in node.args if site.kind(arg) == "tensor"], site)
    elif isinstance(node, (ast.List, ast.Tuple)) and site.role(node) != "fixed":
        yield from _exchanges(node, node.elts, site)
    if site.kind(node) != "tensor" or getattr(site.parent(node), "attr", "") in ("shape", "dtype"):
        return
    if isinstance(node, ast.Name):
        yield from _other_tensors(node, site)
    elif isinstance(node, ast.BinOp) and type(node.op) in OPERATORS:
        yield from _other_operators(node, site)
        yield from _misapplied(node, node.left, node.right, site)
    elif isinstance(node, ast.UnaryOp):
        yield Slip("term", 3, node, site.text(node.operand))
    yield from _misplaced_brackets(node, site)
    yield from _missing_terms(node, site)


def _other_functions(call: ast.Call, site: Site) -> Iterator[Slip]:
    name, module = callee_of(call), site.module
    if not isinstance(call.func, ast.Attribute):
        return
    for other in (other for family in _FAMILIES if name in family for other in family):
        if hasattr(sys.modules["pypto"], other):
            yield Slip("operator", 2.8, call.func, f"{site.text(call.func.value)}.{other}")
    operand = call.args[0] if call.args and site.text(call.func.value) == module else call.func.value
    if site.kind(operand) != "tensor":
        return
    text = site.text(operand)
    if name not in ("view", "cast", "assemble", "matmul", "move"):
        yield Slip("layout" if name == "transpose" else "term", 3.5, call, text)
    if name == "exp":
        yield Slip("overflow", 4, operand, binary(text, "-", f"{module}.amax({text}, dim=-1, keepdim=True)"))
    if name == "reshape":
        rank = len(site.describe(operand).get("shape", [])) or len(getattr(site.argument(call, "shape"), "elts", []))
        for first, second in itertools.combinations(range(rank), 2):
            yield Slip("layout", 3, call, f"{module}.transpose({text}, {first}, {second})")


def _options(call: ast.Call, site: Site) -> Iterator[Slip]:
    """Those that the call leaves to their defaults."""

    def given(option: str) -> str:
        return f"{site.text(call)[:-1].rstrip().rstrip(',')}, {option})"

    left_out = {name for name in parameters_of_op(call, site.module) if site.argument(call, name) is None}
    for name in left_out & {"a_trans", "b_trans", "descending"}:
        yield Slip("layout" if "trans" in name else "flag", 1.5, call, given(f"{name}=True"))
    for option in ("largest=False", "dim=0", "dim=1", "diagonal=1", "diagonal=-1"):
        if option.partition("=")[0] in left_out:
            yield Slip("axis" if option.startswith("dim") else "flag", 3, call, given(option))
    if callee_of(call) == "cast" and "mode" in left_out and "INT" in site.text(call):
        for mode in ("RINT", "TRUNC", "ROUND", "FLOOR"):
            yield Slip("rounding", 3, call, given(f"mode={site.module}.CastMode.CAST_{mode}"))

    lengths, offsets = (getattr(site.argument(call, name), "elts", []) for name in ("shape", "offsets"))
    if callee_of(call) == "view" and "valid_shape" in left_out and call.args and len(lengths) == len(offsets):
        whole = site.text(call.args[0] if "input" in parameters_of_op(call, site.module) else call.func.value)  # type: ignore[attr-defined]
        valid = [
            f"({binary(f'{whole}.shape[{axis}]', '-', site.text(offset))}).min({site.text(length)})"
            if site.kind(offset) == "symbol"
            else site.text(length)
            for axis, (length, offset) in enumerate(zip(lengths, offsets))
        ]
        if any(site.kind(offset) == "symbol" for offset in offsets):
            yield Slip("bound", 4, call, given(f"valid_shape=[{', '.join(valid)}]"))


def _exchanges(holder: ast.expr, parts: list[ast.expr], site: Site) -> Iterator[Slip]:
    """Two parts that have changed places, or an op that was applied to the wrong one of them."""
    is_symmetric = callee_of(holder) in ("add", "mul", "maximum", "minimum", "assemble")
    for first, second in itertools.combinations(parts[:4] if not is_symmetric else [], 2):
        texts = {first: site.text(second), second: site.text(first)}
        yield Slip("order", 2.5 if site.kind(first) == "tensor" else 4, holder, site.source.segment(holder, texts))
        yield from _misapplied(holder, first, second, site)


def _misapplied(holder: ast.expr, first: ast.expr, second: ast.expr, site: Site) -> Iterator[Slip]:
    """`f(a) * b` for `f(b) * a`."""
    for wrapped, bare in ((first, second), (second, first)):
        inner = getattr(wrapped, "operand", None) or next(iter(getattr(wrapped, "args", ())), None)
        if inner is not None and site.kind(inner) == site.kind(bare) == "tensor":
            texts = {wrapped: site.text(inner), bare: site.source.segment(wrapped, {inner: site.text(bare)})}
            yield Slip("order", 2.5, holder, site.source.segment(holder, texts))


def _other_tensors(node: ast.Name, site: Site) -> Iterator[Slip]:
    own = site.describe(node)
    alike = [
        name for name, other in site.names.items() if all(other.get(key) == own.get(key) for key in ("shape", "dtype"))
    ]
    for distance, name in enumerate(alike[:8]):
        yield Slip("operand", 1 if site.is_unused(name) else 3 + distance / 4, node, name)


def _other_operators(node: ast.BinOp, site: Site) -> Iterator[Slip]:
    left, sign, right = site.text(node.left), OPERATORS[type(node.op)], site.text(node.right)
    opposite = {"+": "-", "-": "+", "*": "/", "/": "*"}.get(sign)
    yield from (Slip("operator", 2.5 if other == opposite else 5, node, binary(left, other, right)) for other in "+-*/")
    if sign in ("-", "/"):
        yield Slip("order", 2.5, node, binary(right, sign, left))
    for part in (node.left, node.right):
        if site.kind(part) == "tensor":
            yield Slip("term", 3.5, node, site.text(part))


def _misplaced_brackets(node: ast.expr, site: Site) -> Iterator[Slip]:
    """`sqrt(v + eps)` for `sqrt(v) + eps`, `a * b + c` for `a * (b + c)`, and the reverse of each."""

    def sign_of(part: ast.AST | None) -> str:
        return OPERATORS.get(type(part.op), "") if isinstance(part, ast.BinOp) else ""

    def argument_of(part: ast.AST) -> ast.expr | None:
        return part.args[0] if isinstance(part, ast.Call) and part.args and site.kind(part) == "tensor" else None

    inner = argument_of(node)
    if isinstance(inner, ast.BinOp) and sign_of(inner):
        call = site.source.segment(node, {inner: site.text(inner.left)})
        yield Slip("order", 3.5, node, binary(call, sign_of(inner), site.text(inner.right)))
    if not isinstance(node, ast.BinOp) or not sign_of(node):
        return
    left, sign, right = node.left, sign_of(node), node.right
    if inner := argument_of(left):
        whole = binary(site.text(inner), sign, site.text(right))
        yield Slip("order", 3.5, node, site.source.segment(left, {inner: whole}))
    if isinstance(left, ast.BinOp) and sign_of(left):
        rest = binary(site.text(left.right), sign, site.text(right))
        yield Slip("order", 4.5, node, binary(site.text(left.left), sign_of(left), f"({rest})"))
    if isinstance(right, ast.BinOp) and sign_of(right):
        first = binary(site.text(left), sign, site.text(right.left))
        yield Slip("order", 4.5, node, binary(f"({first})", sign_of(right), site.text(right.right)))


def _missing_terms(node: ast.expr, site: Site) -> Iterator[Slip]:
    text, parent = site.text(node), site.parent(node)
    is_result = isinstance(parent, (ast.Assign, ast.AugAssign, ast.Return))
    is_stored = isinstance(parent, ast.Call) and callee_of(parent) in ("assemble", "cast") and node is parent.args[0]
    is_summand = isinstance(getattr(parent, "op", None), (ast.Add, ast.Sub)) or parent and callee_of(parent) == "add"
    is_carried = isinstance(node, ast.Name) and site.is_carried(node.id)
    if not (
        is_result
        or is_stored
        or is_summand
        or isinstance(node, ast.Name)
        and callee_of(parent or node) in (*_FORGOTTEN, "sum", "amax", "matmul")
    ):
        return
    for name in site.named("tensor", "number"):
        is_scale = site.names[name]["kind"] == "number" or 1 in site.names[name].get("shape", ())
        if site.is_unused(name):
            yield from (
                Slip("term", 2 + index / 4, node, binary(text, sign, name)) for index, sign in enumerate("*+-/")
            )
        elif is_scale:
            yield Slip("term", 2 if is_carried and is_summand else 7, node, binary(text, "*", name))
            yield from (Slip("term", 9, node, binary(text, sign, name)) for sign in "/-" if is_result)
    if is_result:
        yield from (Slip("term", 8, node, f"{site.module}.{name}({text})") for name in _FORGOTTEN)
        yield Slip("layout", 7, node, f"{site.module}.transpose({text}, 0, 1)")
        for name in site.named("integer"):
            yield Slip("constant", 8, node, binary(text, "/", f"float({name})"))
