"""Cuts that keep a script's meaning: they fold helpers and variables into their one use."""

from __future__ import annotations

import ast
import copy
from typing import Any


def inline(tree: ast.Module, node: ast.AST) -> bool:
    """Folds in a helper or a variable, if it can."""
    if isinstance(node, ast.FunctionDef):
        return _inline_helper(tree, node)
    return isinstance(node, ast.Assign) and _inline_variable(tree, node)


def inline_all(tree: ast.Module) -> None:
    while any(inline(tree, node) for node in list(ast.walk(tree))):
        drop_unread_fields(tree)


def drop_unread_fields(tree: ast.Module) -> None:
    """A settings object was written out whole, as `types.SimpleNamespace(rows=8, cols=64)`."""

    class Folder(ast.NodeTransformer):
        def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
            self.generic_visit(node)
            fields = node.value.keywords if isinstance(node.value, ast.Call) and _is_settings(node.value) else []
            return next((field.value for field in fields if field.arg == node.attr), node)

    Folder().visit(tree)
    read = {node.attr for node in ast.walk(tree) if isinstance(node, ast.Attribute)}
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and _is_settings(node):
            node.keywords = [field for field in node.keywords if field.arg in read]


def _is_settings(call: ast.Call) -> bool:
    return ast.unparse(call.func) == "types.SimpleNamespace"


def _names(node: ast.AST, context: type = ast.expr_context) -> list[str]:
    return [each.id for each in ast.walk(node) if isinstance(each, ast.Name) and isinstance(each.ctx, context)]


def _replace(root: ast.AST, values: dict[str, ast.expr]) -> Any:
    class Replacer(ast.NodeTransformer):
        def visit_Name(self, node: ast.Name) -> ast.AST:
            value = copy.deepcopy(values.get(node.id, node))
            return ast.Name(value.id, node.ctx) if isinstance(value, ast.Name) else value

    return Replacer().visit(root)


def _holder_of(tree: ast.AST, part: ast.AST) -> tuple[list[Any], int]:
    """The innermost block with a statement that is or holds `part`, and that statement's place in it."""
    blocks = [getattr(node, field, None) for node in ast.walk(tree) for field in ("body", "orelse")]
    return [
        (block, at)
        for block in blocks
        if isinstance(block, list)
        for at, statement in enumerate(block)
        if part in ast.walk(statement)
    ][-1]


def _inline_helper(tree: ast.Module, helper: ast.FunctionDef) -> bool:
    """One that is called once, by position, and returns only at its end."""
    calls = [node for node in ast.walk(tree) if isinstance(node, ast.Call) and ast.unparse(node.func) == helper.name]
    parameters = [given.arg for given in helper.args.args]
    returns = [node for node in ast.walk(helper) if isinstance(node, ast.Return)]
    own = set(_names(helper, ast.Store))
    if helper.decorator_list or len(calls) != 1 or returns not in ([], helper.body[-1:]) or own & {*parameters}:
        return False
    if len(calls[0].args) != len(parameters) or helper not in tree.body:
        return False
    tree.body.remove(helper)
    taken = set(_names(tree))
    values: dict[str, ast.expr] = {name: ast.Name(f"{name}_", ast.Load()) for name in own & taken}
    body = _replace(helper, {**values, **dict(zip(parameters, calls[0].args))}).body
    result = body.pop().value if returns else None
    block, at = _holder_of(tree, calls[0])

    class Returner(ast.NodeTransformer):
        def visit_Call(self, node: ast.Call) -> ast.AST:
            return (result or ast.Constant(None)) if node is calls[0] else self.generic_visit(node)

    block[at : at + 1] = [
        *body,
        *([Returner().visit(block[at])] if result or not isinstance(block[at], ast.Expr) else []),
    ]
    return True


def _inline_variable(tree: ast.Module, assignment: ast.Assign) -> bool:
    """One that is set once, and is a constant or read once. An op stays on a line of its own."""
    target = assignment.targets[0]
    function = next((each for each in tree.body if assignment in ast.walk(each) and each is not assignment), None)
    pairs = [(target, assignment.value)]
    if isinstance(target, ast.Tuple) and isinstance(assignment.value, (ast.Tuple, ast.List)):
        pairs = list(zip(target.elts, assignment.value.elts))
    if function is None or any(isinstance(node, ast.Call) for node in ast.walk(assignment.value)):
        return False
    values = {name.id: value for name, value in pairs if isinstance(name, ast.Name)}
    if len(values) < len(pairs) or any(
        _names(function, ast.Store).count(name) != 1 or (_names(value) and _names(function, ast.Load).count(name) > 1)
        for name, value in values.items()
    ):
        return False
    block, at = _holder_of(function, assignment)
    block[at : at + 1] = [] if len(block) > 1 else [ast.Pass()]
    _replace(function, values)
    return True
