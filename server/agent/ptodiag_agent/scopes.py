"""What the variables of a kernel and its helpers held during its latest call. Kept only where values are computed."""

from __future__ import annotations

import ast
from types import CodeType
from typing import Any

from . import values
from .expressions import Activation, Expression
from .records import Json
from .sources import source_of
from .stack import Level, activations_of


class _Seen:
    def __init__(self, definers: list[Level]) -> None:
        self.functions: dict[ast.AST, Expression] = {}
        self.activations = activations_of(definers)  # With plain values only, which keep no tensor alive.


_calls: dict[CodeType, _Seen] = {}
_latest: _Seen | None = None
_variables: dict[ast.AST, dict[str, Json]] = {}


def begin(kernel: Any, definers: list[Level]) -> None:
    global _latest
    _latest = _calls[kernel.__code__] = _Seen(definers)


def note(levels: list[Level]) -> None:
    """At a step, whose stack within the kernel is `levels`."""
    for level in levels if _latest else ():
        source = source_of(level.file)
        inside = next(iter(source.nodes_on(level.line)), None) if source else None
        function = next(source.functions_around(inside), None) if source and inside else None
        if source and function and _latest:
            if function not in _latest.functions:
                _latest.functions[function] = Expression(source, function, {})
                _variables[function] = {}
            known = _variables[function]
            known.update({name: values.describe(value) for name, value in level.variables.items() if name not in known})
            _latest.activations[function] = Activation(level.kept().variables, None)


def functions_seen(kernel: Any) -> list[Expression]:
    return list(_calls[kernel.__code__].functions.values()) if kernel.__code__ in _calls else []


def activations(kernel: Any) -> dict[ast.AST, Activation]:
    return _calls[kernel.__code__].activations if kernel.__code__ in _calls else {}


def variables_of(function: ast.AST) -> dict[str, Json]:
    return _variables.get(function, {})
