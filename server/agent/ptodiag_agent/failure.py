"""Describes the exception that ended a kernel call."""

from __future__ import annotations

import ast
import inspect
from collections.abc import Iterator
from types import FrameType

from . import values
from .expressions import UNKNOWN, Expression, evaluate
from .provenance import explain
from .records import Json
from .sources import position_of, source_of
from .stack import Level, activations_of, levels_in

_MAX_MESSAGE = 2000
_MAX_VARIABLES = 100


def describe_failure(error: BaseException, handled: BaseException | None, kernel_file: str) -> Json:
    """Of the first exception in the chain, since PyPTO raises others as it cleans up. `handled` is older than the call."""
    chain = [error]
    while (cause := chain[-1].__cause__ or chain[-1].__context__) and cause is not handled and cause not in chain:
        chain.append(cause)
    first = chain[-1]
    levels = _rejected_node(first, kernel_file) or levels_in(reversed(list(_frames_of(chain))))
    return {
        "type": type(first).__name__,
        "message": str(first)[:_MAX_MESSAGE],
        "stack": [level.span() for level in levels],
        "statement": levels[0].statement() if levels else {},
        "variables": _variables(levels) if levels else [],
    }


def _frames_of(chain: list[BaseException]) -> Iterator[tuple[FrameType, int, int]]:
    """From the kernel's call to the first raise. A traceback holds only the frames below its handler."""
    entry = chain[-1].__traceback__
    outer = entry.tb_frame.f_back if entry else None
    top = chain[0].__traceback__.tb_frame if chain[0].__traceback__ else None
    above = []
    while outer is not None and top is not None and outer is not top.f_back:
        above.append((outer, outer.f_lineno, outer.f_lasti))
        outer = outer.f_back
    yield from reversed(above)
    while entry is not None:
        yield entry.tb_frame, entry.tb_lineno, entry.tb_lasti
        entry = entry.tb_next


def _rejected_node(error: BaseException, kernel_file: str) -> list[Level]:
    """The parser of 0.2.0 says which node it could not take."""
    position = position_of(getattr(error, "node", None))
    source = source_of(kernel_file)
    if not position or not source or not source.node_at(position):
        return []
    return [Level(kernel_file, position[0], position, {})]


def _variables(levels: list[Level]) -> list[Json]:
    """What the failing function names, by its text: variables, and their attributes and items. Nearest first."""
    level = levels[0]
    source = source_of(level.file)
    inside = level.node() or next(iter(source.nodes_on(level.line) if source else ()), None)
    function = next(source.functions_around(inside), None) if source and inside else None
    if not source or not function:
        return []
    activations = activations_of(levels)
    references = [node for node in ast.walk(function) if isinstance(node, (ast.Name, ast.Attribute, ast.Subscript))]
    found: dict[str, Json] = {}
    for node in sorted(references, key=lambda node: abs(node.lineno - level.line)):
        use, name = Expression(source, node, activations), source.span(node)["text"]
        live = evaluate(use) if name not in found and len(found) < _MAX_VARIABLES else UNKNOWN
        if live is not UNKNOWN and not callable(live) and not inspect.ismodule(live):
            found[name] = {**values.describe(live), "name": name}
            if isinstance(live, float):  # It may be a length that a division made.
                explain(found[name], live, [use])
    return list(found.values())
