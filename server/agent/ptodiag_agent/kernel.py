"""Describes a kernel as it is called: its parameters, what it is given, and its decorator's options."""

from __future__ import annotations

import ast
import inspect
from typing import Any

from . import values
from .expressions import Expression, evaluate, parameters_of
from .follow import Follower, argument, definition_of
from .provenance import explain
from .records import Json
from .stack import Level, activations_of, expression_at

_MAX_HELPERS = 64
_OPTION_GROUPS = ("codegen", "host", "pass", "runtime", "verify", "debug")


def describe_call(kernel: Any, given: dict[str, object], callers: list[Level], definers: list[Level]) -> Json:
    """`callers` is the stack of the call, and `definers` that of the decorator."""
    function = kernel._original_func
    definition = definition_of(function)
    if definition:
        definition = definition._replace(activations=activations_of(definers))
    call = expression_at(callers[0], activations_of(callers), function.__name__) if callers else None
    return {
        "name": function.__name__,
        "defined_at": _header(definition) if definition else {"file": function.__code__.co_filename},
        "callers": [level.span() for level in callers],
        "helpers": _helpers(definition) if definition else [],
        "parameters": _parameters(
            kernel, given, definition, call if call and isinstance(call.node, ast.Call) else None
        ),
        "options": _options(kernel, _jit_calls(definition, definers)),
    }


def bind(kernel: Any, args: tuple[object, ...], kwargs: dict[str, object]) -> dict[str, object]:
    code = kernel._original_func.__code__
    return {**dict(zip(code.co_varnames[: code.co_argcount], args)), **kwargs}


def _header(definition: Expression) -> Json:
    return {**definition.source.span(definition.node), "text": ""}


def _helpers(kernel: Expression) -> list[Json]:
    """The user's functions that the kernel calls by name, and that those call, whether or not the calls are reached."""
    found: dict[str, Expression] = {}
    pending = [kernel]
    while pending and len(found) < _MAX_HELPERS:
        function = pending.pop()
        for callee in (node.func for node in ast.walk(function.node) if isinstance(node, ast.Call)):
            name = getattr(callee, "id", getattr(callee, "attr", ""))
            helper = definition_of(evaluate(function.at(callee))) if name not in found else None
            if helper:
                found[name] = helper
                pending.append(helper)
    return [{**_header(helper), "text": name} for name, helper in found.items()]


def _parameters(
    kernel: Any, given: dict[str, object], definition: Expression | None, call: Expression | None
) -> list[Json]:
    tensors = kernel._cached_signature[0]
    written = parameters_of(definition.node) if definition else []
    parameters = []
    for index, name in enumerate(inspect.signature(kernel._original_func).parameters):
        parameter: Json = {"name": name}
        if name in given:
            parameter["given"] = values.describe(given[name])
            explain(parameter["given"], given[name], argument(call, index, name) if call else ())
        if index < len(tensors):
            parameter["declared"] = values.declared(tensors[index])
            annotation = written[index].annotation if index < len(written) else None
            if definition and annotation:
                _explain_annotation(parameter, definition.at(annotation))
        parameters.append(parameter)
    return parameters


def _explain_annotation(parameter: Json, annotation: Expression) -> None:
    declared = parameter["declared"]
    explain(declared, None, [annotation])
    parameter["lengths"] = values.describe(declared["shape"])
    if isinstance(annotation.node, ast.Call):
        explain(parameter["lengths"], declared["shape"], argument(annotation, 0, "shape"))


def _jit_calls(definition: Expression | None, definers: list[Level]) -> list[Expression]:
    """Those that may have been given the options: a decorator, what that stands for, or a `jit(...)(function)`."""
    made = expression_at(definers[0], activations_of(definers)) if definers else None
    starts = [definition.at(node) for node in getattr(definition.node, "decorator_list", ())] if definition else []
    if made and isinstance(made.node, ast.Call):
        starts += [made, made.at(made.node.func)]
    hops = [hop for start in starts for trail in Follower().trails(start) for hop in reversed(trail)]
    return list({hop.node: hop for hop in hops if isinstance(hop.node, ast.Call)}.values())


def _options(kernel: Any, calls: list[Expression]) -> list[Json]:
    groups = []
    for name in (f"{group}_options" for group in _OPTION_GROUPS):
        live = getattr(kernel, f"_{name}", None)
        if live:
            groups.append({**values.describe(live), "name": name})
            uses = [use for call in calls for use in argument(call, None, name)]
            explain(groups[-1], live, uses, with_readers=True)
    return groups
