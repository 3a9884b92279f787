"""What the statements of one function, class or module assign to each name."""

from __future__ import annotations

import ast
import functools
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from .sources import FUNCTIONS


class Binding(NamedTuple):
    line: int  # The statement's last.
    value: ast.AST | None  # An expression, an ImportFrom, or None for what cannot be followed.
    imported: str = ""


def item_of(container: ast.expr, key: object) -> ast.expr:
    """A `container[key]` that is in no file. The key `...` stands for any."""
    return ast.Subscript(container, ast.Constant(key), ast.Load())  # type: ignore[arg-type]


def statements_in(scope: ast.AST) -> Iterator[ast.AST]:
    """Without those of the functions and classes that it defines."""
    for child in ast.iter_child_nodes(scope):
        if not isinstance(child, (ast.expr, ast.arguments)):
            yield child
            if not isinstance(child, (*FUNCTIONS, ast.ClassDef)):
                yield from statements_in(child)


@functools.cache
def bindings_in(scope: ast.AST) -> dict[str, list[Binding]]:
    """By the target as it is written, such as `rows` or `self.rows`, in the order of the file."""
    found: dict[str, list[Binding]] = defaultdict(list)

    def bind(target: ast.expr, value: ast.expr | None, line: int) -> None:
        if isinstance(target, (ast.Tuple, ast.List)):
            is_countable = not any(isinstance(item, ast.Starred) for item in target.elts)
            for index, item in enumerate(target.elts):
                bind(item, item_of(value, index) if value and is_countable else None, line)
        else:
            found[target.id if isinstance(target, ast.Name) else ast.unparse(target)].append(Binding(line, value))

    for node in statements_in(scope):
        line = getattr(node, "end_lineno", 0)
        if isinstance(node, ast.Assign):
            for target in node.targets:
                bind(target, node.value, line)
        elif isinstance(node, ast.AnnAssign) and node.value:
            bind(node.target, node.value, line)
        elif isinstance(node, ast.AugAssign):
            bind(node.target, None, line)
        elif isinstance(node, ast.For):
            bind(node.target, item_of(node.iter, ...), node.lineno)
        elif isinstance(node, ast.ImportFrom):
            for alias in node.names:
                found[alias.asname or alias.name].append(Binding(line, node, alias.name))
    return dict(found)
