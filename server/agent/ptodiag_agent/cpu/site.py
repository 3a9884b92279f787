"""What surrounds an expression of the slice: the kinds of its parts, its part in a call, and the names in reach."""

from __future__ import annotations

import ast
import functools
import inspect
import sys
from typing import Any

from .. import scopes, values
from ..bindings import bindings_in
from ..expressions import UNKNOWN, Expression, evaluate, parameters_of
from ..records import Json
from .slices import callee_of

INDICES = ("integer", "symbol")
LOOPS = ("loop", "loop_unroll", "range")
OPERATORS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//", ast.Mod: "%", ast.Pow: "**"}

_PRECEDENCE = {"+": 1, "-": 1, "*": 2, "/": 2, "//": 2, "%": 2, "**": 4}
_ROLES = {
    **dict.fromkeys(("dim", "axis", "dim0", "dim1", "dims", "perm"), "axis"),
    **dict.fromkeys(("shape", "size", "name", "idx_name", "unroll_list", "k", "keepdim", "inplace"), "fixed"),
    "offsets": "offset",
    "valid_shape": "bound",
}
_MAX_NAMES = 16


def precedence(text: str) -> int:
    node = ast.parse(f"({text})", mode="eval").body
    if isinstance(node, ast.BinOp):
        return _PRECEDENCE.get(OPERATORS.get(type(node.op), ""), 0)
    return 3 if isinstance(node, ast.UnaryOp) else 0 if isinstance(node, (ast.Compare, ast.BoolOp, ast.IfExp)) else 5


def binary(left: str, operator: str, right: str) -> str:
    level = _PRECEDENCE[operator]
    left = f"({left})" if precedence(left) < level + (operator == "**") else left
    return f"{left} {operator} ({right})" if precedence(right) <= min(level, 2) else f"{left} {operator} {right}"


def parameters_of_op(call: ast.Call, module: str) -> list[str]:
    """As the call's own arguments fill them. Empty for what is not PyPTO's."""
    function = getattr(sys.modules["pypto"], callee_of(call), None)
    is_method = isinstance(call.func, ast.Attribute) and getattr(call.func.value, "id", "") != module
    return list(inspect.signature(function).parameters)[is_method:] if inspect.isfunction(function) else []


class Site:
    """One statement, or one definition."""

    def __init__(self, at: Expression) -> None:
        self.at = at
        self.source = at.source
        self.functions = list(at.source.functions_around(at.node))
        pypto = sys.modules["pypto"]
        self.module = next((name for name, value in at.source.module.items() if value is pypto), "pypto")

    def text(self, node: ast.AST) -> str:
        return self.source.segment(node)

    def parent(self, node: ast.AST) -> ast.AST | None:
        return self.source.parents.get(node)

    def describe(self, node: ast.AST) -> Json:
        """As values.describe() would. Only a name has a shape."""
        if isinstance(node, ast.Name) and self.functions and node.id in scopes.variables_of(self.functions[0]):
            return scopes.variables_of(self.functions[0])[node.id]
        value = evaluate(self.at.at(node))
        return values.describe(value) if value is not UNKNOWN else {"kind": self._infer(node)}

    def kind(self, node: ast.AST) -> str:
        return str(self.describe(node)["kind"])

    def _infer(self, node: ast.AST) -> str:
        if isinstance(node, ast.Subscript):
            return "integer" if getattr(node.value, "attr", "") == "shape" else self.kind(node.value)
        if callee_of(node) in ("float", "int", "len"):
            return "number" if callee_of(node) == "float" else "integer"
        parts = {self.kind(child) for child in ast.iter_child_nodes(node) if isinstance(child, ast.expr)}
        if isinstance(node, ast.Call):
            receiver = self.kind(node.func.value) if isinstance(node.func, ast.Attribute) else ""
            is_scalar = "tensor" not in {*parts, receiver} and callee_of(node) in ("min", "max", "ceildiv", "sqrt")
            return ("number" if callee_of(node) == "sqrt" else "symbol") if is_scalar else "tensor"
        if isinstance(node, (ast.BinOp, ast.UnaryOp)):
            parts |= {"number"} if isinstance(getattr(node, "op", None), (ast.Div, ast.Pow)) else set()
            return next((kind for kind in ("tensor", "number", "symbol", "integer") if kind in parts), "other")
        return "other"

    def role(self, node: ast.AST) -> str:
        """What a scalar is for: an "axis", an "offset" or a "bound"; "fixed" if it is part of a type; else ""."""
        for outer in self.source.around(node):
            if isinstance(outer, ast.Subscript) and outer.slice is node:
                return "axis" if getattr(outer.value, "attr", "") == "shape" else "offset"
            if isinstance(outer, ast.Call) and callee_of(outer) in LOOPS and node in outer.args:
                return "bound"
            if isinstance(outer, ast.Call) and (name := self.parameter(outer, node)):
                return _ROLES.get(name, "")
            if isinstance(outer, ast.stmt):
                break
            node = outer
        return ""

    def parameter(self, call: ast.Call, argument: ast.AST) -> str:
        if isinstance(argument, ast.keyword):
            return argument.arg or ""
        return dict(zip(call.args, parameters_of_op(call, self.module))).get(argument, "")  # type: ignore[call-overload,no-any-return]

    def argument(self, call: ast.AST | None, name: str) -> Any:
        if not isinstance(call, ast.Call):
            return None
        given = (each for each in [*call.args, *call.keywords] if self.parameter(call, each) == name)
        return next((each.value if isinstance(each, ast.keyword) else each for each in given), None)

    @functools.cached_property
    def loops(self) -> list[ast.For]:
        """Innermost first."""
        return [outer for outer in self.source.around(self.at.node) if isinstance(outer, ast.For)]

    @functools.cached_property
    def names(self) -> dict[str, Json]:
        """Those with a value here, the latest first."""
        line = getattr(self.at.node, "lineno", 0)
        ended = {node for node in self.source.parents if isinstance(node, ast.For)} - set(self.loops)
        found = []
        for scope in [*self.functions, self.source.tree]:
            is_own = scope is (self.functions or [scope])[0]
            bound = [
                (uses[0].line, name) for name, uses in bindings_in(scope).items() if uses[0].line < line or not is_own
            ]
            found += [name for _, name in sorted(bound, reverse=True)]
            found += [given.arg for given in parameters_of(scope)] if scope is not self.source.tree else []
        found += [name for name, value in self.source.module.items() if type(value) in (int, float)]
        dead = {getattr(loop.target, "id", "") for loop in ended} - {
            getattr(loop.target, "id", "") for loop in self.loops
        }
        return {name: self._describe_name(name) for name in found if name not in dead}

    def _describe_name(self, name: str) -> Json:
        node = ast.Name(name, ast.Load())
        self.source.parents[node] = self.at.node  # So that it is looked up from here.
        try:
            return self.describe(node)
        finally:
            del self.source.parents[node]

    def named(self, *kinds: str) -> list[str]:
        return [name for name, value in self.names.items() if value["kind"] in kinds][:_MAX_NAMES]

    def is_unused(self, name: str) -> bool:
        """Whether this function never reads it, although it is its own or a float."""
        function = (self.functions or [self.source.tree])[0]
        is_own = (
            name in bindings_in(function) or self.functions and name in (given.arg for given in parameters_of(function))
        )
        reads = (node for node in ast.walk(function) if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load))
        return bool(is_own or self.names[name]["kind"] == "number") and all(node.id != name for node in reads)

    def is_carried(self, name: str) -> bool:
        """Whether a loop around this statement assigns it or stores into it, and it was made before that loop."""
        bound = bindings_in(self.functions[0]).get(name, []) if self.functions else []
        return any(
            bound
            and bound[0].line < loop.lineno
            and any(self.text(target).partition("[")[0] == name for target in _targets_in(loop))
            for loop in self.loops
        )


def _targets_in(loop: ast.For) -> list[ast.AST]:
    return [node for node in ast.walk(loop) if isinstance(getattr(node, "ctx", None), ast.Store)]
