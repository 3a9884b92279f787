"""Lists the smaller scripts that one cut makes of a captured one, the boldest first."""

from __future__ import annotations

import ast
import functools
from collections.abc import Callable, Iterator
from typing import Any

from .inlining import drop_unread_fields, inline, inline_all

Cut = Callable[[list[Any]], object]  # Changes a copy of the script, given as the list of its nodes.

_SMALLEST_HALVED = 32


def smaller_than(script: str, keeps_kernel: bool) -> list[Callable[[], str]]:
    """Each writes its script when it is called. With `keeps_kernel`, only options go."""

    def apply(cut: Cut) -> str:
        tree = ast.parse(script)
        cut(list(ast.walk(tree)))
        return without_unused(tree)

    nodes = list(ast.walk(ast.parse(script)))
    kinds = (
        (_options,) if keeps_kernel else (_inlinings, _statements, _blocks, _options, _operands, _parameters, _lengths)
    )
    return [functools.partial(apply, cut) for kind in kinds for cut in kind(nodes)]


def _inlinings(nodes: list[Any]) -> Iterator[Cut]:
    """All at once, and then one at a time."""
    yield lambda copies: inline_all(copies[0])
    for index, node in enumerate(nodes):
        if isinstance(node, (ast.FunctionDef, ast.Assign)):
            yield functools.partial(lambda at, copies: inline(copies[0], copies[at]), index)


def without_unused(tree: ast.Module) -> str:
    """Drops the helpers and imports that nothing names."""
    drop_unread_fields(tree)
    while True:
        named = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)} | {"torch_npu"}
        kept = [statement for statement in tree.body if _name_given_by(statement) in {*named, None}]
        if len(kept) == len(tree.body):
            return ast.unparse(ast.fix_missing_locations(tree)) + "\n"
        tree.body = kept


def _name_given_by(statement: ast.stmt) -> str | None:
    if isinstance(statement, ast.Import):
        return statement.names[0].name.partition(".")[0]
    return statement.name if isinstance(statement, ast.FunctionDef) else None


def _bodies(nodes: list[Any]) -> Iterator[tuple[int, str, list[ast.stmt]]]:
    for index, node in enumerate(nodes[1:], 1):
        for field in ("body", "orelse") if isinstance(node, ast.stmt) else ():
            if getattr(node, field, None) and not isinstance(getattr(node, field)[0], ast.Pass):
                yield index, field, getattr(node, field)


def _splice(index: int, field: str, start: int, end: int, with_: Callable[[Any], list[Any]] = lambda _: []) -> Cut:
    def cut(nodes: list[Any]) -> None:
        body = getattr(nodes[index], field)
        body[start:end] = with_(body[start])
        body[:] = body or [ast.Pass()] * (field == "body")

    return cut


def _statements(nodes: list[Any]) -> Iterator[Cut]:
    """Ends of blocks, then single statements from the last. One whose result is still read cannot go."""
    for is_single in (False, True):
        for index, field, body in _bodies(nodes):
            starts = (
                reversed(range(len(body))) if is_single else {len(body) // 2, 3 * len(body) // 4} - {0, len(body) - 1}
            )
            for start in starts:
                end = start + 1 if is_single else len(body)
                if not _is_needed(body[start:end], nodes):
                    yield _splice(index, field, start, end)


def _is_needed(statements: list[ast.stmt], nodes: list[Any]) -> bool:
    inside = {node for statement in statements for node in ast.walk(statement)}
    function = next(node for node in nodes if isinstance(node, ast.FunctionDef) and statements[0] in ast.walk(node))

    def names(context: type, is_inside: bool) -> set[str]:
        found = (node for node in ast.walk(function) if isinstance(node, ast.Name) and isinstance(node.ctx, context))
        return {node.id for node in found if (node in inside) == is_inside}

    given = {argument.arg for argument in function.args.args}
    return isinstance(statements[-1], ast.Return) or bool(
        names(ast.Store, True) - names(ast.Store, False) - given & names(ast.Load, False)
    )


def _blocks(nodes: list[Any]) -> Iterator[Cut]:
    """A branch in place of its `if`, and one turn in place of a loop."""

    def first_turn(loop: Any) -> list[Any]:
        indices = [node for node in ast.walk(loop.target) if isinstance(node, ast.Name)]
        return [*(ast.parse(f"{node.id} = {position}").body[0] for position, node in enumerate(indices)), *loop.body]

    for index, field, body in _bodies(nodes):
        for at, statement in enumerate(body):
            if isinstance(statement, ast.If):
                yield _splice(index, field, at, at + 1, lambda branch: branch.body)
                yield _splice(index, field, at, at + 1, lambda branch: branch.orelse)
            elif isinstance(statement, ast.For):
                yield _splice(index, field, at, at + 1, first_turn)


def _without(index: int, fields: tuple[str, ...], position: int) -> Cut:
    def cut(nodes: list[Any]) -> None:
        for field in fields:
            del getattr(nodes[index], field)[position]

    return cut


def _options(nodes: list[Any]) -> Iterator[Cut]:
    """The run mode stays: without it, the script would do something else on another machine."""
    for index, node in enumerate(nodes):
        is_pyptos = isinstance(node, ast.Call) and ast.unparse(node.func).startswith("pypto.")
        for position, keyword in enumerate(node.keywords if is_pyptos else ()):
            if keyword.arg in ("name", "idx_name", "unroll_list", "valid_shape") or "option" in ast.unparse(
                node.func
            ) + str(keyword.arg):
                if "run_mode" not in ast.unparse(keyword):
                    yield _without(index, ("keywords",), position)
        for position, key in enumerate(node.keys if isinstance(node, ast.Dict) and len(node.keys) > 1 else ()):
            if getattr(key, "value", None) != "run_mode":
                yield _without(index, ("keys", "values"), position)


def _operands(nodes: list[Any]) -> Iterator[Cut]:
    """An op gives way to one of its operands, and a variable that is only another name to that."""

    def replace(index: int, field: str, by: int) -> Cut:
        return lambda copies: setattr(copies[index], field, copies[by])

    def rename(function: int, old: str, new: str) -> Cut:
        def cut(copies: list[Any]) -> None:
            for node in ast.walk(copies[function]):
                if isinstance(node, ast.Name) and node.id == old and isinstance(node.ctx, ast.Load):
                    node.id = new
            for holder in ast.walk(copies[function]):
                if isinstance(holder, ast.stmt) and hasattr(holder, "body"):
                    holder.body = [each for each in holder.body if ast.unparse(each) != f"{old} = {new}"] or [
                        ast.Pass()
                    ]

        return cut

    places = {node: index for index, node in enumerate(nodes)}
    for function in (node for node in nodes if isinstance(node, ast.FunctionDef)):
        for node in reversed([node for node in ast.walk(function) if isinstance(node, (ast.Assign, ast.Return))]):
            if (
                isinstance(node, ast.Assign)
                and isinstance(node.value, ast.Name)
                and isinstance(node.targets[0], ast.Name)
            ):
                yield rename(places[function], node.targets[0].id, node.value.id)
            value: Any = node.value
            parts = (
                value.args[:2]
                if isinstance(value, ast.Call)
                else [value.left, value.right]
                if isinstance(value, ast.BinOp)
                else []
            )
            for part in parts:
                if isinstance(part, (ast.Name, ast.Call, ast.BinOp, ast.Subscript)):
                    yield replace(places[node], "value", places[part])


def _parameters(nodes: list[Any]) -> Iterator[Cut]:
    """Those of the kernel that it no longer names, with their arguments."""
    kernel = [node for node in nodes[0].body if isinstance(node, ast.FunctionDef)][-1]
    call = next(node for node in nodes if isinstance(node, ast.Call) and ast.unparse(node.func) == kernel.name)
    named = {node.id for statement in kernel.body for node in ast.walk(statement) if isinstance(node, ast.Name)}

    def drop(unused: list[int]) -> Cut:
        def cut(copies: list[Any]) -> None:
            for position in reversed(unused):
                del copies[nodes.index(kernel)].args.args[position], copies[nodes.index(call)].args[position]

        return cut

    unused = [position for position, given in enumerate(kernel.args.args[: len(call.args)]) if given.arg not in named]
    yield from (drop(some) for some in (unused, *([each] for each in unused)) if 0 < len(some) < len(call.args))


def _lengths(nodes: list[Any]) -> Iterator[Cut]:
    """A length is halved wherever it stands, so that the shapes still agree."""

    def halve(length: int) -> Cut:
        def cut(copies: list[Any]) -> None:
            for node in copies:
                if isinstance(node, ast.Constant) and type(node.value) is int and node.value == length:
                    node.value //= 2

        return cut

    lengths = {node.value for node in nodes if isinstance(node, ast.Constant) and type(node.value) is int}
    yield from (
        halve(length) for length in sorted(lengths, reverse=True) if length >= _SMALLEST_HALVED and length % 2 == 0
    )
