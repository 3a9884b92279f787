"""Records the steps of one kernel call: each tile, option, loop and op, as the user's code asks for it."""

from __future__ import annotations

import ast
import inspect
import sys
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from types import CodeType, FrameType
from typing import Any

from . import scopes, size, values
from .expressions import Expression
from .follow import argument, remaining_arguments
from .provenance import explain, name_entry
from .records import Json, Records
from .stack import Level, activations_of, expression_at

_MAX_STEPS = 4000
_MAX_VARIANTS = 4  # Of one place, as in the turns of an unrolled loop.
_SECONDS_BETWEEN_COUNTS = 1.0
_TILE_SETTERS = {"set_vec_tile_shapes": "vector_tile", "set_cube_tile_shapes": "cube_tile"}


class Steps:
    """A step that repeats an earlier one is only counted."""

    def __init__(self, records: Records, callers: list[Level], definers: list[Level]) -> None:
        self._records = records
        self._callers = callers
        self._definers = definers
        self._variants: dict[object, dict[str, int]] = {}
        self._times: list[int] = []
        self._lines: Counter[tuple[str, int]] = Counter()
        self._counted_at = time.monotonic()
        self._producers: dict[int, int] = {}  # By a tensor's id.
        self._setters: dict[tuple[str, str], int] = {}  # The latest for each tile.
        self._last_setters: dict[str, int] = {}
        self._tiles: dict[int, int] = {}
        self.tiles = 0  # The ops that the steps so far will expand to.

    def begin(self, name: str, frame: FrameType, levels: list[Level]) -> int | None:
        """The step's index, or None past the limit."""
        self._lines[levels[0].file, levels[0].line] += 1
        if time.monotonic() - self._counted_at > _SECONDS_BETWEEN_COUNTS:
            self.write_counts()
        place = (name, *((level.file, level.line, level.position) for level in levels))
        if place not in self._variants and len(self._times) >= _MAX_STEPS:
            return None
        variants = self._variants.setdefault(place, {})
        live = arguments_of(frame)
        variant = repr((values.describe(live), self._last_setters))
        if variant not in variants and len(variants) < _MAX_VARIANTS:
            variants[variant] = self.write(name, frame.f_code, live, levels)
        index = variants.get(variant, max(variants.values()))
        self._times[index] += 1
        return index

    def end(self, index: int, name: str, live: dict[str, object], result: object) -> None:
        if name in _TILE_SETTERS:
            kind = _TILE_SETTERS[name]
            self._setters[kind, repr(_tiles_in_force()[kind])] = self._last_setters[kind] = index
        for tensor in _tensors_in(result):
            self._producers[tensor.Id()] = index
        if self.is_new(index) and result is not None:
            described = values.describe(result)
            self._tiles[index] = size.tiles_of(
                name, [described, *map(values.describe, live.values())], _tiles_in_force()
            )
            self._records.write("result", {"step": index, "result": described, "tiles": self._tiles[index]})
        self.tiles += self._tiles.get(index, 0)

    def write(self, name: str, code: CodeType, live: dict[str, object], levels: list[Level]) -> int:
        activations = activations_of([*levels, *self._callers], activations_of(self._definers))
        site = expression_at(levels[0], activations, name)
        scopes.note(levels)
        arguments = []
        for parameter, value in live.items():
            uses = list(_uses(site, name, code, parameter)) if site else []
            arguments.append({**values.describe(value), "name": parameter})
            explain(arguments[-1], value, uses, with_readers=name.startswith("set_"))
            if name.endswith("options"):
                name_entry(arguments[-1], uses)
            self._link(arguments[-1], value)
        step = {
            "name": name.strip("_") if name.startswith("__") else name,
            "at": levels[0].span(name),
            "statement": levels[0].statement(name),
            "callers": [level.span() for level in levels[1:]],
            "caller_statements": [level.statement() for level in levels[1:]],
            "arguments": arguments,
        }
        for kind, sizes in _tiles_in_force().items():
            step[kind] = {"sizes": sizes, "setter": self._setters.get((kind, repr(sizes)), -1)}
        self._records.write("step", step)
        self._times.append(0)
        return len(self._times) - 1

    def is_new(self, index: int) -> bool:
        return self._times[index] == 1

    def write_counts(self) -> None:
        self._counted_at = time.monotonic()
        lines = [{"file": file, "line": line, "times": times} for (file, line), times in self._lines.items()]
        if lines:
            self._records.write("counts", {"steps": self._times, "lines": lines})

    def restart_counts(self) -> None:
        self._times = [0] * len(self._times)
        self._lines.clear()
        self.tiles = 0

    def _link(self, described: Json, live: Any) -> None:
        tensor = values.base_tensor(live)
        if tensor is not None and not tensor.IsEmpty():
            described["producer"] = self._producers.get(tensor.Id(), -1)
        if described["kind"] in ("list", "dict"):
            for item, value in zip(described["items"], live.values() if isinstance(live, dict) else live):
                self._link(item, value)


def arguments_of(frame: FrameType) -> dict[str, object]:
    """By parameter. `**options` are spread, and a None is left out, as PyPTO takes it for "not given"."""
    names, rest, options, live = inspect.getargvalues(frame)
    given = {name: live[name] for name in (*names, rest) if name and name != "ctx" and live.get(name) is not None}
    return {**given, **live[options]} if options else given


def _uses(site: Expression, name: str, code: CodeType, parameter: str) -> Iterable[Expression]:
    """The expressions at the site that may have given a parameter its value."""
    node = site.node
    positional = [word for word in code.co_varnames[: code.co_argcount] if word != "ctx"]
    index = positional.index(parameter) if parameter in positional else None
    if isinstance(node, ast.Call) and not name.startswith("__"):
        if positional[:1] == ["self"] and isinstance(node.func, ast.Attribute):
            return [site.at(node.func.value)] if index == 0 else argument(site, index and index - 1, parameter)
        if (
            code.co_flags & inspect.CO_VARARGS
            and parameter == code.co_varnames[code.co_argcount + code.co_kwonlyargcount]
        ):
            return [remaining_arguments(site, len(positional))]
        return argument(site, index, parameter)
    operands = _operands(site)
    if name.startswith("__r"):
        operands.reverse()
    return [site.at(operands[index])] if index is not None and index < len(operands) else []


def _operands(site: Expression) -> list[ast.expr]:
    """In the order of the special method's parameters."""
    node = site.node
    statement = site.source.parents[node]
    if isinstance(node, ast.Subscript):
        return [node.value, node.slice, *([statement.value] if isinstance(statement, ast.Assign) else [])]
    if isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Subscript):
        return _operands(site.at(node.targets[0]))
    is_operation = isinstance(node, (ast.BinOp, ast.UnaryOp, ast.Compare, ast.AugAssign))
    return [child for child in ast.iter_child_nodes(node) if is_operation and isinstance(child, ast.expr)]


def _tensors_in(value: object) -> Iterator[Any]:
    for item in value if isinstance(value, (list, tuple)) else [value]:
        tensor = values.base_tensor(item)
        if tensor is not None and not tensor.IsEmpty():
            yield tensor


def _tiles_in_force() -> dict[str, list[list[int]]]:
    """A vector tile is one list, and a cube tile three. One that is not set has none."""
    scope = sys.modules["pypto"].get_current_scope()
    vector, cube = scope.get_vec_tile_shapes(), scope.get_cube_tile_shapes()
    return {
        "vector_tile": [list(vector)] if vector else [],
        "cube_tile": [list(cube.m), list(cube.k), list(cube.n)] if cube and any([*cube.m, *cube.k, *cube.n]) else [],
    }
