"""An expression of the user's program, with the calls that it runs in, and its value where that is safe to get."""

from __future__ import annotations

import ast
import builtins
import enum
import inspect
import operator
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from .bindings import bindings_in
from .sources import Source

UNKNOWN: Any = object()

_OPERATORS: dict[type, Callable[..., object]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.USub: operator.neg,
    ast.Not: operator.not_,
}


class Activation(NamedTuple):
    """One run of a function."""

    variables: Mapping[str, object]
    call: Expression | None


class Expression(NamedTuple):
    source: Source
    node: ast.AST
    activations: Mapping[ast.AST, Activation]  # By the function's node.

    def at(self, node: ast.AST) -> Expression:
        return self._replace(node=node)


def is_plain(value: object) -> bool:
    """Whether comparing or formatting it runs none of the user's code, and none of PyPTO's."""
    if type(value) is tuple:
        return all(map(is_plain, value))
    return value is None or type(value) in (bool, int, float, str) or isinstance(value, enum.Enum)


def parameters_of(function: Any) -> list[ast.arg]:
    given = function.args
    return [*given.posonlyargs, *given.args, *filter(None, [given.vararg, *given.kwonlyargs, given.kwarg])]


def owner_of(name: Expression) -> ast.AST:
    """The function that a name is local to, or else the module."""
    assert isinstance(name.node, ast.Name)
    for function in name.source.functions_around(name.node):
        if name.node.id in bindings_in(function) or name.node.id in (given.arg for given in parameters_of(function)):
            return function
    return name.source.tree


def evaluate(expression: Expression, recall: Callable[[Expression], object] = lambda _: UNKNOWN) -> Any:
    """Calls nothing, and so may give UNKNOWN. `recall` is asked for the variables of a call that has returned."""
    node = expression.node

    def part(child: ast.AST) -> Any:
        return evaluate(expression.at(child), recall)

    def apply(function: Callable[..., object] | None, *children: ast.AST) -> Any:
        values = tuple(map(part, children))
        try:
            return function(*values) if function and is_plain(values) else UNKNOWN
        except (ArithmeticError, TypeError):
            return UNKNOWN

    if isinstance(node, ast.Constant):
        return UNKNOWN if node.value is ... else node.value
    if isinstance(node, ast.Name):
        value = _variable(expression, node.id)
        return recall(expression) if value is UNKNOWN else value
    if isinstance(node, ast.Attribute):
        return _attribute(part(node.value), node.attr)
    if isinstance(node, ast.Subscript):
        return _item(part(node.value), part(node.slice))
    if isinstance(node, ast.Tuple):
        return apply(lambda *items: items, *node.elts)
    if isinstance(node, ast.UnaryOp):
        return apply(_OPERATORS.get(type(node.op)), node.operand)
    if isinstance(node, ast.BinOp):
        return apply(_OPERATORS.get(type(node.op)), node.left, node.right)
    if isinstance(node, ast.Compare) and len(node.ops) == 1:
        return apply(_OPERATORS.get(type(node.ops[0])), node.left, node.comparators[0])
    if isinstance(node, ast.JoinedStr):
        return apply(lambda *parts: "".join(parts), *node.values)
    if isinstance(node, ast.FormattedValue) and node.format_spec is None:
        return apply(str, node.value)
    return UNKNOWN


def _variable(name: Expression, word: str) -> object:
    owner = owner_of(name)
    for function in name.source.functions_around(name.node):
        activation = name.activations.get(function)
        if activation and word in activation.variables:
            return activation.variables[word]
        if function is owner:
            return UNKNOWN
    return name.source.module.get(word, vars(builtins).get(word, UNKNOWN))


def _attribute(holder: object, name: str) -> object:
    if isinstance(holder, type) and issubclass(holder, enum.Enum):
        return holder.__members__.get(name, UNKNOWN)
    value = UNKNOWN if holder is UNKNOWN else inspect.getattr_static(holder, name, UNKNOWN)
    if isinstance(value, (classmethod, staticmethod)):
        return value.__func__
    return UNKNOWN if inspect.isdatadescriptor(value) else value


def _item(container: Any, key: Any) -> object:
    if type(container) not in (dict, list, tuple) or not is_plain(key):
        return UNKNOWN
    try:
        return container[key]
    except (LookupError, TypeError):
        return UNKNOWN
