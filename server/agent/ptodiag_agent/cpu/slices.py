"""The code that an output depends on: statements of the kernel and its helpers, and the definitions that they read."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from typing import Any, NamedTuple

from .. import scopes
from ..expressions import Expression, evaluate
from ..follow import Follower, definition_of
from ..records import Json
from ..sources import FUNCTIONS

_MAX_DEFINITIONS = 64


class Slice(NamedTuple):
    output: str
    statements: list[Expression]  # A compound one stands for its header.
    definitions: list[Expression]  # Numbers from outside those functions.

    def writes(self) -> list[Json]:
        found = [each for each in self.statements if self.output in _written_by(each.node)]
        return [each.source.span(each.node) for each in found]


def slice_of(kernel: Any, output: str) -> Slice:
    """Without `output`, the whole kernel."""
    definition = definition_of(kernel._original_func)
    if definition is None:
        return Slice(output, [], [])
    statements = [definition.at(node) for node in _leading_to(definition, output)]
    for helper in scopes.functions_seen(kernel._original_func):
        if helper.node is not definition.node:
            statements += [helper.at(node) for node in _statements_of(helper.node)]
    statements = [each._replace(activations=scopes.activations(kernel._original_func)) for each in statements]
    return Slice(output, statements, _definitions_read_by(statements))


def is_only_written(kernel: Any, parameter: str) -> bool:
    """Whether the kernel stores into a parameter, and uses it for nothing else but its shape."""
    definition = definition_of(kernel._original_func)
    uses = [node for node in ast.walk(definition.node) if getattr(node, "id", "") == parameter] if definition else []
    kinds = {_use_of(node, definition.source.parents[node]) for node in uses if definition}
    return "store" in kinds and "read" not in kinds


def parts_of(statement: ast.AST) -> Iterator[ast.AST]:
    """The expressions of a statement, without those of the statements that it holds."""
    for child in ast.iter_child_nodes(statement):
        if isinstance(child, ast.expr):
            yield from ast.walk(child)


def callee_of(node: ast.AST) -> str:
    return str(getattr(node.func, "attr", getattr(node.func, "id", ""))) if isinstance(node, ast.Call) else ""


def _use_of(name: ast.AST, parent: ast.AST) -> str:
    if isinstance(parent, ast.Attribute):
        return (
            "store" if parent.attr in ("move", "assemble") else "shape" if parent.attr in ("shape", "dtype") else "read"
        )
    if isinstance(parent, ast.Subscript) and isinstance(parent.ctx, ast.Store):
        return "store"
    return (
        "store"
        if isinstance(parent, ast.Call) and callee_of(parent) == "assemble" and parent.args[0] is not name
        else "read"
    )


def _statements_of(function: ast.AST) -> list[ast.stmt]:
    """In the order of the file, without those that only set tiles and options."""
    found = [node for node in ast.walk(function) if isinstance(node, ast.stmt) and not isinstance(node, FUNCTIONS)]
    found = [node for node in found if not (isinstance(node, ast.Expr) and callee_of(node.value).startswith("set_"))]
    return sorted(found, key=lambda node: node.lineno)


def _names_in(nodes: Iterator[ast.AST]) -> set[str]:
    return {node.id for node in nodes if isinstance(node, ast.Name)}


def _written_by(statement: ast.AST) -> set[str]:
    """A call that stands alone may write into any of its arguments, but `assemble` not into its first."""
    if isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Call):
        call = statement.value
        given = [*call.args[callee_of(call) == "assemble" :], *(keyword.value for keyword in call.keywords)]
        return _names_in(iter([*given, getattr(call.func, "value", call)]))
    targets = [*getattr(statement, "targets", ()), *filter(None, [getattr(statement, "target", None)])]
    bases = (
        node.value if isinstance(node, ast.Subscript) else node
        for target in targets
        for node in getattr(target, "elts", [target])
    )
    return _names_in(bases)


def _leading_to(kernel: Expression, output: str) -> list[ast.stmt]:
    statements = _statements_of(kernel.node)
    needed = {output}
    chosen: set[ast.AST] = set()
    while True:
        new: set[ast.AST] = {node for node in statements if node not in chosen and _written_by(node) & needed}
        new |= {outer for node in new for outer in kernel.source.around(node) if outer in statements}
        if not new:
            return [node for node in statements if node in chosen or not chosen]
        chosen |= new
        needed |= {name for node in new for name in _names_in(parts_of(node))}


def _definitions_read_by(statements: list[Expression]) -> list[Expression]:
    inside = {node for each in statements for node in parts_of(each.node)}
    pending = [each.at(node) for each in statements for node in parts_of(each.node)]
    found: dict[ast.AST, Expression] = {}
    follower = Follower()
    while pending and len(found) < _MAX_DEFINITIONS:
        use = pending.pop(0)
        if isinstance(use.node, (ast.Name, ast.Attribute, ast.Subscript)) and type(evaluate(use)) in (int, float, bool):
            for end in (trail[-1] for trail in follower.trails(use)):
                if end.node not in inside and end.node not in found and hasattr(end.node, "lineno"):
                    found[end.node] = end
                    pending += [end.at(node) for node in ast.walk(end.node) if node is not end.node]
    return list(found.values())
