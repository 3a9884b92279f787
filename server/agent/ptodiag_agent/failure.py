"""Describes the exception that ended a kernel call."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from types import FrameType

from . import values
from .records import Json
from .sources import position_of, source_of
from .stack import Level, levels_in

_MAX_MESSAGE = 2000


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
        "variables": _variables(levels[0]) if levels else [],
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


def _variables(level: Level) -> list[Json]:
    """Those that the failing statement names."""
    source = source_of(level.file)
    node = level.node()
    nodes = [*(ast.walk(node) if node else ()), *(source.nodes_on(level.line) if source else ())]
    names = dict.fromkeys(node.id for node in nodes if isinstance(node, ast.Name))
    return [{**values.describe(level.variables[name]), "name": name} for name in names if name in level.variables]
