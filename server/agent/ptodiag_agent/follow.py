"""Follows an expression towards the literal that gave it its value.

Where the text leaves a choice, as between two branches, every possibility is offered, likeliest first. The caller
chooses by the live value.
"""

from __future__ import annotations

import ast
import dataclasses
import importlib.util
import inspect
import sys
from collections.abc import Iterator
from typing import Any

from . import opened
from .bindings import bindings_in, item_of, statements_in
from .expressions import UNKNOWN, Activation, Expression, evaluate, is_plain, owner_of, parameters_of
from .sources import FUNCTIONS, Source, source_of

Trail = tuple[Expression, ...]  # Expressions with one value, from the use to the definition.
Next = Iterator[Expression]

_MAX_STEPS = 2000
_MAX_DEPTH = 40
_COPIERS = {"tuple", "list", "int", "copy", "deepcopy", "MappingProxyType"}
_PARSERS = {"json", "yaml"}


def argument(call: Expression, index: int | None, name: str) -> Next:
    """What a call may pass for a parameter. `index` is None for one that takes only a keyword."""
    assert isinstance(call.node, ast.Call)
    given, keywords = call.node.args, call.node.keywords
    named = [keyword.value for keyword in keywords if keyword.arg == name]
    if named:
        yield call.at(named[0])
    elif index is not None and any(isinstance(item, ast.Starred) for item in given[: index + 1]):
        yield call.at(item_of(ast.Tuple(given, ast.Load()), index))
    elif index is not None and index < len(given):
        yield call.at(given[index])
    else:
        yield from (call.at(item_of(keyword.value, name)) for keyword in keywords if keyword.arg is None)


def remaining_arguments(call: Expression, index: int) -> Expression:
    """What a call passes for `*rest`."""
    assert isinstance(call.node, ast.Call)
    rest = call.node.args[index:]
    return call.at(
        rest[0].value if len(rest) == 1 and isinstance(rest[0], ast.Starred) else ast.Tuple(rest, ast.Load())
    )


def definition_of(function: Any) -> Expression | None:
    """The `def` of one of the user's functions."""
    function = inspect.unwrap(function) if callable(function) and not isinstance(function, type) else None
    source = source_of(function.__code__.co_filename) if inspect.isfunction(function) else None
    for node in source.nodes_on(function.__code__.co_firstlineno) if source else ():
        for found in (node, source.parents[node]) if source else ():  # The first line may be a decorator's.
            if source and isinstance(found, FUNCTIONS):
                return Expression(source, found, {})
    return None


class Follower:
    """Gives up after a fixed number of steps, so that no program can make it run long."""

    def __init__(self) -> None:
        self._steps = 0
        self._depth = 0

    def trails(self, expression: Expression) -> list[Trail]:
        self._steps += 1
        if self._steps > _MAX_STEPS or self._depth > _MAX_DEPTH:
            return [(expression,)]
        self._depth += 1
        found = [(expression, *rest) for following in self._next(expression) for rest in self.trails(following)]
        self._depth -= 1
        return found or [(expression,)]

    def value(self, expression: Expression) -> Any:
        return evaluate(expression, self._recall)

    def items(self, container: Expression, key: Any) -> Next:
        """Of a list, a tuple or a dict that is written out. All of them for an UNKNOWN key."""
        node = container.node
        if isinstance(node, (ast.List, ast.Tuple)):
            yield from self._elements(container, node.elts, key)
        elif isinstance(node, ast.Dict):
            for written, value in reversed(list(zip(node.keys, node.values))):
                if written is None:
                    yield from self._members(container.at(value), key)
                elif key is UNKNOWN or self._is_key(container.at(written), key):
                    yield container.at(value)
        elif isinstance(node, ast.BinOp) and isinstance(node.op, ast.BitOr):
            yield from self._members(container.at(node.right), key)
            yield from self._members(container.at(node.left), key)
        elif isinstance(node, ast.Call) and isinstance(key, str) and self.value(container.at(node.func)) is dict:
            yield from argument(container, None, key)
            for base in node.args:
                yield from self._members(container.at(base), key)

    def argument_for(self, name: Expression) -> Expression | None:
        """What the running call passes for a parameter, unless the function assigns to that."""
        assert isinstance(name.node, ast.Name)
        owner = owner_of(name)
        if not isinstance(owner, FUNCTIONS) or name.node.id in bindings_in(owner):
            return None
        parameter = next(given for given in parameters_of(owner) if given.arg == name.node.id)
        return next(self._passed(name, parameter), None)

    def _is_key(self, written: Expression, key: object) -> bool:
        value = self.value(written)
        return is_plain(value) and value == key

    def _recall(self, name: Expression) -> object:
        first, *others = self.trails(name)
        return UNKNOWN if others or isinstance(first[-1].node, ast.Name) else self.value(first[-1])

    def _ends(self, expression: Expression) -> list[Expression]:
        return [trail[-1] for trail in self.trails(expression)]

    def _members(self, container: Expression, key: object) -> Next:
        for end in self._ends(container):
            yield from self.items(end, key)

    def _elements(self, container: Expression, elements: list[ast.expr], index: Any) -> Next:
        if not any(isinstance(element, ast.Starred) for element in elements):
            is_inside = isinstance(index, int) and -len(elements) <= index < len(elements)
            yield from map(container.at, elements if index is UNKNOWN else [elements[index]] if is_inside else [])
            return
        for element in elements if isinstance(index, int) and index >= 0 else []:
            if isinstance(element, ast.Starred):
                unpacked = self.value(container.at(element.value))
                if not isinstance(unpacked, (list, tuple)) or index < len(unpacked):
                    yield container.at(item_of(element.value, index))
                    return
                index -= len(unpacked)
            elif index == 0:
                yield container.at(element)
                return
            else:
                index -= 1

    def _next(self, expression: Expression) -> Next:
        node = expression.node
        if isinstance(node, (ast.Attribute, ast.Subscript)) and node in expression.source.parents:
            for scope in (*expression.source.functions_around(node), expression.source.tree):
                yield from self._assigned(expression, scope, ast.unparse(node))
        if isinstance(node, ast.Name):
            owner = owner_of(expression)
            yield from self._assigned(expression, owner, node.id)
            if isinstance(owner, FUNCTIONS):
                yield from (expression.at(given) for given in parameters_of(owner) if given.arg == node.id)
        elif isinstance(node, ast.arg):
            yield from self._passed(expression, node)
        elif isinstance(node, ast.Attribute):
            yield from self._attribute(expression.at(node.value), node.attr)
        elif isinstance(node, ast.Subscript) and not isinstance(node.slice, ast.Slice):
            key = self.value(expression.at(node.slice))
            yield from self._members(expression.at(node.value), key if is_plain(key) else UNKNOWN)
        elif isinstance(node, ast.IfExp):
            test = self.value(expression.at(node.test))
            yield from map(
                expression.at, [node.body if test else node.orelse] if is_plain(test) else [node.body, node.orelse]
            )
        elif isinstance(node, ast.BoolOp):
            yield from map(expression.at, node.values)
        elif isinstance(node, ast.Call):
            yield from self._returned(expression, node)

    def _assigned(self, use: Expression, scope: ast.AST, target: str) -> Next:
        """The nearest assignment above the use comes first."""
        bindings = bindings_in(scope).get(target) or [
            b._replace(imported=target) for b in bindings_in(scope).get("*", [])
        ]
        if next(use.source.functions_around(use.node), use.source.tree) is scope:
            bindings = [binding for binding in bindings if binding.line < getattr(use.node, "lineno", sys.maxsize)]
        for _, value, imported in reversed(bindings):
            if isinstance(value, ast.ImportFrom):
                name = "." * value.level + (value.module or "")
                module = sys.modules.get(importlib.util.resolve_name(name, use.source.module.get("__package__")))
                yield from self._global(module, imported)
            elif value is not None:
                yield use.at(value)

    def _global(self, module: object, name: str) -> Next:
        source = source_of(vars(module).get("__file__") or "") if inspect.ismodule(module) else None
        if source and self._depth <= _MAX_DEPTH:
            self._depth += 1  # Modules may import a name from each other.
            found = list(self._assigned(Expression(source, source.tree, {}), source.tree, name))
            self._depth -= 1
            yield from found

    def _passed(self, parameter: Expression, node: ast.arg) -> Next:
        signature, function = list(parameter.source.around(node))[:2]
        assert isinstance(signature, ast.arguments)
        positional = [*signature.posonlyargs, *signature.args]
        call = parameter.activations.get(function, Activation({}, None)).call
        if call and isinstance(call.node, ast.Call):
            skipped = int(_is_method(parameter.source, function))
            if skipped and positional[:1] == [node]:
                yield call.at(call.node.func.value) if isinstance(call.node.func, ast.Attribute) else call
                return
            if node is signature.vararg:
                yield remaining_arguments(call, len(positional) - skipped)
            elif node is signature.kwarg:
                yield call.at(ast.Call(ast.Name("dict", ast.Load()), [], call.node.keywords))
            given = list(argument(call, positional.index(node) - skipped if node in positional else None, node.arg))
            yield from given
            if any(found.node in found.source.parents for found in given):
                return
        defaults = [*zip(reversed(positional), reversed(signature.defaults))]
        for name, default in [*defaults, *zip(signature.kwonlyargs, signature.kw_defaults)]:
            if name is node and default is not None:
                yield parameter.at(default)

    def _returned(self, call: Expression, node: ast.Call) -> Next:
        function = self.value(call.at(node.func))
        name = node.func.attr if isinstance(node.func, ast.Attribute) else getattr(node.func, "id", "")
        definition = definition_of(function)
        if definition:
            yield from _results(definition, call)
        elif inspect.isfunction(function) and function.__module__.partition(".")[0] in _PARSERS:
            tables = filter(None, map(source_of, reversed(list(opened.tables))))
            yield from (Expression(table, table.tree, {}) for table in tables)
        elif name in _COPIERS and len(node.args) == 1:
            yield call.at(node.args[0])
        elif name == "copy" and isinstance(node.func, ast.Attribute):
            yield call.at(node.func.value)
        elif name == "get" and isinstance(node.func, ast.Attribute) and node.args:
            yield call.at(ast.Subscript(node.func.value, node.args[0], ast.Load()))
            yield from map(call.at, node.args[1:])
        elif function is dataclasses.field:
            yield from argument(call, None, "default")
            for factory in argument(call, None, "default_factory"):
                made = factory if isinstance(factory.node, ast.Lambda) else definition_of(self.value(factory))
                yield from _results(made, None) if made else ()

    def _attribute(self, holder: Expression, name: str) -> Next:
        live = self.value(holder)
        if inspect.ismodule(live):
            yield from self._global(live, name)
            return
        found = [value for end in self._ends(holder) for value in self._constructed(end, name)]
        yield from found or _declared(live if isinstance(live, type) else type(live), name, None)

    def _constructed(self, call: Expression, name: str) -> Next:
        """An attribute of the object that a call makes."""
        if not isinstance(call.node, ast.Call):
            return
        made = self.value(call.at(call.node.func))
        fields = (
            list(getattr(made, "__dataclass_fields__", getattr(made, "_fields", ()))) if isinstance(made, type) else []
        )
        given = list(argument(call, fields.index(name) if name in fields else None, name))
        yield from given
        if any(found.node in found.source.parents for found in given):
            return
        if made is dataclasses.replace and call.node.args:
            yield from self._attribute(call.at(call.node.args[0]), name)
        elif isinstance(made, type):
            yield from _declared(made, name, call)


def _is_method(source: Source, function: Any) -> bool:
    return isinstance(source.parents[function], ast.ClassDef) and not any(
        getattr(decorator, "id", "") == "staticmethod" for decorator in function.decorator_list
    )


def _entered(definition: Expression, call: Expression | None) -> Expression:
    outer = call.activations if call else definition.activations
    return definition._replace(activations={**outer, definition.node: Activation({}, call)})


def _results(definition: Expression, call: Expression | None) -> Next:
    inside = _entered(definition, call)
    if isinstance(definition.node, ast.Lambda):
        yield inside.at(definition.node.body)
    for statement in statements_in(definition.node):
        if isinstance(statement, ast.Return) and statement.value:
            yield inside.at(statement.value)


def _declared(kind: type, name: str, construction: Expression | None) -> Next:
    """What a class's __init__ and its body give an attribute."""
    for base in kind.__mro__:
        source = source_of(getattr(sys.modules.get(base.__module__), "__file__", None) or "")
        for node in source.parents if source else ():
            if source and isinstance(node, ast.ClassDef) and node.name == base.__name__:
                for method in node.body:
                    if isinstance(method, ast.FunctionDef) and method.name in ("__init__", "__post_init__"):
                        inside = _entered(Expression(source, method, {}), construction)
                        assigned = bindings_in(method).get(f"self.{name}", [])
                        yield from (inside.at(binding.value) for binding in reversed(assigned) if binding.value)
                for binding in reversed(bindings_in(node).get(name, [])):
                    if binding.value:
                        yield Expression(source, binding.value, {})
