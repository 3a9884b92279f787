"""Finds the user's code in a stack of frames.

PyPTO does not simply call a kernel. 0.2.0 evaluates each expression on its own, and carries out assignments itself;
later versions interpret the kernel and its helpers, so that these have no frames at all.
"""

from __future__ import annotations

import ast
import functools
import inspect
import itertools
from collections.abc import Iterable, Iterator, Mapping
from types import CodeType, FrameType
from typing import Any, NamedTuple

from .expressions import Activation, Expression, is_plain
from .imports import hide_frame
from .records import Json
from .sources import Position, is_users, position_of, source_of


class Level(NamedTuple):
    """A place in the user's code that is being run."""

    file: str
    line: int
    position: Position | None  # Python has no columns before 3.11.
    variables: Mapping[str, object]
    is_called_by_next: bool = True  # False where a library lies between the two.

    def span(self, name: str = "") -> Json:
        source, node = source_of(self.file), self.node(name)
        if source:
            source.keep()
        return (
            source.span(node) if source and node else {"file": source.path if source else self.file, "line": self.line}
        )

    def statement(self, name: str = "") -> Json:
        """The span of the innermost statement."""
        source = source_of(self.file)
        inside = self.node(name) or next(iter(source.nodes_on(self.line) if source else ()), None)
        around = (inside, *source.around(inside)) if source and inside else ()
        return next((source.span(node) for node in around if source and isinstance(node, ast.stmt)), {})

    def node(self, name: str = "") -> ast.AST | None:
        """Without columns, it is the line's only call of `name`, or failing that its only call."""
        source = source_of(self.file)
        if source is None or self.position:
            return source.node_at(self.position) if source and self.position else None
        calls = [node for node in source.nodes_on(self.line) if isinstance(node, ast.Call)]
        named = [call for call in calls if getattr(call.func, "attr", getattr(call.func, "id", "")) == name]
        operations = [node for node in source.nodes_on(self.line) if isinstance(node, ast.BinOp)]
        found = operations if name.startswith("__") else named or calls
        return found[0] if len(found) == 1 else None

    def kept(self) -> Level:
        """A copy that outlives its frame, and keeps no tensor alive."""
        return self._replace(variables={name: value for name, value in self.variables.items() if is_plain(value)})


def frames_from(frame: FrameType | None, stop: FrameType | None = None) -> Iterator[tuple[FrameType, int, int]]:
    while frame is not None and frame is not stop:
        yield frame, frame.f_lineno, frame.f_lasti
        frame = frame.f_back


def levels_in(frames: Iterable[tuple[FrameType, int, int]]) -> list[Level]:
    """Innermost first, as `frames` are. Each frame comes with its line and its instruction."""
    levels: list[Level] = []
    was_users = False
    for frame, line, instruction in frames:
        code = frame.f_code
        if is_users(code.co_filename):
            levels.append(Level(code.co_filename, line, _position(code, instruction), _variables_of(frame)))
        elif code.co_name in _INTERPRETERS:
            levels.extend(_INTERPRETERS[code.co_name](_variables_of(frame), not levels))
        elif was_users and "pypto" not in frame.f_globals.get("__name__", ""):
            levels[-1] = levels[-1]._replace(is_called_by_next=False)
        was_users = is_users(code.co_filename)
    return levels


def activations_of(levels: list[Level], known: Mapping[ast.AST, Activation] | None = None) -> dict[ast.AST, Activation]:
    """Adds the functions that the levels are in, with the calls that link them.

    Nothing here may form a cycle. PyPTO builds another graph when a tensor lives longer.
    """
    activations = dict(known or {})
    for level, caller in reversed(list(itertools.zip_longest(levels, levels[1:]))):
        source = source_of(level.file)
        inside = level.node() or next(iter(source.nodes_on(level.line) if source else ()), None)
        function = next(source.functions_around(inside), None) if source and inside else None
        if function:
            name = getattr(function, "name", "")
            call = expression_at(caller, activations, name) if caller and level.is_called_by_next else None
            activations = {**activations, function: Activation(level.variables, call)}
    return activations


def expression_at(level: Level, activations: Mapping[ast.AST, Activation], name: str = "") -> Expression | None:
    source, node = source_of(level.file), level.node(name)
    return Expression(source, node, activations) if source and node else None


def _variables_of(frame: FrameType) -> dict[str, Any]:
    """Before Python 3.13, asking leaves a snapshot in the frame, which would keep its tensors alive."""
    snapshot = frame.f_locals
    variables = dict(snapshot)
    is_snapshot = frame.f_code.co_flags & inspect.CO_OPTIMIZED and type(snapshot) is dict
    if is_snapshot and frame.f_trace is None and not {"locals", "vars", "exec"} & {*frame.f_code.co_names}:
        snapshot.clear()
    return variables


@functools.lru_cache(maxsize=1024)
def _positions(code: Any, _line: int) -> list[Any]:
    return list(code.co_positions()) if hasattr(code, "co_positions") else []


def _position(code: CodeType, instruction: int) -> Position | None:
    # Code objects are equal whatever their file, hence the second key.
    found = _positions(code, id(code))[instruction // 2 : instruction // 2 + 1]
    return (found[0][0], found[0][2], found[0][1], found[0][3]) if found and None not in found[0] else None


def note_positions(parser: Any) -> None:
    """pil.parser gives each call its statement's span. Changing that would change PyPTO's messages, so this adds."""
    visit = parser.Parser.visit

    def noting(self: Any, node: ast.AST, ctx: Any) -> Any:
        try:
            value = visit(self, node, ctx)
        except BaseException as error:
            hide_frame(error)
            raise
        if isinstance(node, ast.expr) and position_of(node):
            for call in ctx.current_block.calls[-1:]:
                if call.result is value:
                    call.position = position_of(node)
        return value

    parser.Parser.visit = noting


def _interpreted_call(names: dict[str, Any], is_innermost: bool) -> Iterator[Level]:
    """pil.dispatcher.dispatch_call, which also runs loops and branches. `func` is set for a helper."""
    if is_innermost or names.get("func") is not None:
        call, span = names["call"], names["call"].span
        position = getattr(call, "position", (span.begin_line, span.begin_column, span.end_line, span.end_column))
        variables = {name: value for name, value in names["scope"].locals.items() if value is not None}
        yield Level(span.filename, position[0], position, variables)


def _parsed_assignment(names: dict[str, Any], is_innermost: bool) -> Iterator[Level]:
    if is_innermost:
        yield _parsed(names["self"].diag, names.get("target") or names["node"], names["self"].context.get())


def _parsed_loop(names: dict[str, Any], is_innermost: bool) -> Iterator[Level]:
    if is_innermost:
        yield _parsed(names["self"].diag, names["node"].iter, names["self"].context.get())


def _parsed_call(names: dict[str, Any], _is_innermost: bool) -> Iterator[Level]:
    """Of a @pypto.frontend.function, once its body has begun."""
    if "old_diag" in names:
        yield _parsed(names["old_diag"], names["node"], names["var_values"])


def _parsed(diagnostics: Any, node: Any, variables: dict[str, object]) -> Level:
    return Level(diagnostics.source.source_name, node.lineno, position_of(node), variables)


_INTERPRETERS = {
    "dispatch_call": _interpreted_call,
    "_assign_target": _parsed_assignment,
    "_visit_aug_assign": _parsed_assignment,
    "_handle_pto_iterator": _parsed_loop,
    "_try_nested_call": _parsed_call,
}
