"""Adds to a described value where each part of it is written, and who else reads it there."""

from __future__ import annotations

import ast
import functools
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from .expressions import UNKNOWN, Expression, evaluate, is_plain
from .follow import Follower, Trail, definition_of
from .records import Json
from .sources import FUNCTIONS, Source, position_of, source_of, user_modules

_MAX_READERS = 32
_MAX_REFERENCES = 400
_CONTAINERS = (ast.List, ast.Tuple, ast.Dict)


def explain(described: Json, live: object, uses: Iterable[Expression], with_readers: bool = False) -> None:
    """`uses` are the expressions that may have given `live`, likeliest first."""
    follower = Follower()
    is_followed = described["kind"] not in ("tensor", "symbol", "slice", "other")
    trail = _best_trail(follower, uses, live) if is_followed else next(((use,) for use in uses), ())
    written = [hop for hop in trail if position_of(hop.node) and not isinstance(hop.node, ast.arg)]
    described["origin"] = [hop.source.span(hop.node) for hop in written]
    if trail and described["kind"] == "tensor":
        described["passed_as"] = [given.source.span(given.node) for given in _passed_as(follower, trail[0])]
    if not trail or not is_followed:
        return
    end = trail[-1]
    described["is_literal"] = bool(written) and written[-1] is end and _is_literal(end.node)
    if with_readers:
        described["readers"] = _readers(trail, written)
    keys = list(live) if isinstance(live, dict) else range(len(described.get("items", ())))
    for key, item in zip(keys, described.get("items", ())):
        values = list(follower.items(end, key))
        explain(item, live[key], values, with_readers)  # type: ignore[index]
        if isinstance(live, dict):
            name_entry(item, values)


def name_entry(described: Json, values: list[Expression]) -> None:
    """Adds where the key or the keyword stands that goes with one of `values`."""
    for value in values:
        for hop in Follower().trails(value)[0]:
            holder = hop.source.parents.get(hop.node)
            key = holder.keys[holder.values.index(hop.node)] if _is_value_of(holder, hop.node) else None  # type: ignore[union-attr]
            if key is not None:
                described["key_at"] = hop.source.span(key)
                return
            if isinstance(holder, ast.keyword) and holder.arg:
                whole = hop.source.span(holder)
                end = whole["column"] + len(holder.arg)
                described["key_at"] = {**whole, "end_line": whole["line"], "end_column": end, "text": holder.arg}
                return


def _passed_as(follower: Follower, use: Expression) -> Iterator[Expression]:
    """The arguments behind a parameter that is never assigned to, from the innermost call outwards."""
    while isinstance(use.node, ast.Name) and (given := follower.argument_for(use)) and position_of(given.node):
        yield given
        use = given


def _is_value_of(holder: ast.AST | None, node: ast.AST) -> bool:
    return isinstance(holder, ast.Dict) and node in holder.values


def _is_literal(node: ast.AST) -> bool:
    return isinstance(node.operand if isinstance(node, ast.UnaryOp) else node, (ast.Constant, *_CONTAINERS))


def _best_trail(follower: Follower, uses: Iterable[Expression], live: object) -> Trail:
    """One that is shown to end in the live value; else the only one that may; else the use alone."""
    trails = [trail for use in uses for trail in follower.trails(use)]
    verdicts = [(trail, _agrees(follower, trail[-1], live)) for trail in trails]
    shown = [trail for trail, agrees in verdicts if agrees]
    possible = [trail for trail, agrees in verdicts if agrees is None]
    written = [trail for trail in shown if position_of(trail[-1].node)]
    return (written or shown or (possible if len(possible) == 1 else [trail[:1] for trail in trails]) or [()])[0]


def _agrees(follower: Follower, end: Expression, live: Any) -> bool | None:
    """None when the text does not tell."""
    node = end.node
    if isinstance(node, _CONTAINERS):
        if not isinstance(live, dict if isinstance(node, ast.Dict) else (list, tuple)):
            return False
        parts = node.keys if isinstance(node, ast.Dict) else node.elts
        if len(parts) != len(live) and not any(part is None or isinstance(part, ast.Starred) for part in parts):
            return False
        verdicts = []
        for key in live if isinstance(live, dict) else range(len(live)):
            ends = [trail[-1] for item in follower.items(end, key) for trail in follower.trails(item)]
            found = {_agrees(follower, item, live[key]) for item in ends}
            verdicts.append(True if True in found else False if found == {False} else None)
        return False if False in verdicts else True if True in verdicts else None
    value = follower.value(end)
    if value is UNKNOWN:
        return None
    if is_plain(value) and is_plain(live):
        return bool(value == live)
    return True if value is live else False if is_plain(value) else None


def _word_of(node: ast.AST) -> object:
    """The last name or key in a reference, by which other references to the same thing are found."""
    if isinstance(node, ast.Subscript):
        return node.slice.value if isinstance(node.slice, ast.Constant) else None
    return node.id if isinstance(node, ast.Name) else node.attr if isinstance(node, ast.Attribute) else None


@functools.cache
def _references(source: Source) -> dict[object, list[ast.AST]]:
    found = defaultdict(list)
    for node in source.parents:
        if isinstance(getattr(node, "ctx", None), ast.Load):
            found[_word_of(node)].append(node)
    return found


@functools.cache
def _nodes_behind(source: Source, reference: ast.AST) -> set[ast.AST]:
    return {hop.node for trail in Follower().trails(Expression(source, reference, {})) for hop in trail[1:]}


def _readers(trail: Trail, written: list[Expression]) -> list[Json]:
    """The other references, in the modules that are loaded, that lead into the trail."""
    own = {hop.node for hop in trail}
    words = {word for word in map(_word_of, own) if isinstance(word, str)}
    sources = dict.fromkeys(filter(None, (source_of(path) for path, _ in user_modules()))) if words else {}
    references = [(source, node) for source in sources for word in words for node in _references(source).get(word, ())]
    readers = []
    for source, node in references[:_MAX_REFERENCES]:
        behind = set() if node in own else _nodes_behind(source, node)
        joint = next((index for index, hop in enumerate(trail) if hop.node in behind), None)
        if joint is not None:
            before = {hop.node for hop in trail[:joint]}
            readers.append({**_reader(source, node), "joins": sum(hop.node in before for hop in written)})
    return sorted(readers, key=lambda reader: (reader["at"]["file"], reader["at"]["line"]))[:_MAX_READERS]


def _reader(source: Source, node: ast.AST) -> Json:
    around = list(source.around(node))
    kernels = [outer.name for outer in around if isinstance(outer, ast.FunctionDef) and _is_kernel(outer)]
    calls = [outer for outer in around if isinstance(outer, ast.Call)]
    callee = calls[0].func if calls and not isinstance(around[0], FUNCTIONS) else None
    return {
        "at": source.span(node),
        "kernel": kernels[0] if kernels else "",
        "callee": str(_word_of(callee) or "") if callee else "",
        "is_callee_own": bool(callee and definition_of(evaluate(Expression(source, callee, {})))),
    }


def _is_kernel(function: ast.FunctionDef) -> bool:
    return any(_word_of(node) == "jit" for decorator in function.decorator_list for node in ast.walk(decorator))
