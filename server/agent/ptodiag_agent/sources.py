"""The user's files as syntax trees: Python, and JSON and YAML tables in the same form."""

from __future__ import annotations

import ast
import functools
import io
import os
import re
import sys
import tokenize
import warnings
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

from .records import Json, keep_source

Position = tuple[int, int, int, int]  # Line, column, end line and end column, as ast counts them.

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
_MAX_FILE_BYTES = 4 << 20
_MAX_QUOTE = 200
_LIBRARY = re.compile(r"^<|/(site|dist)-packages/|/lib/python\d")
_library_folders = [os.path.dirname(__file__) + "/"]


def add_library(folder: str) -> None:
    _library_folders.append(folder + "/")
    is_users.cache_clear()


@functools.cache
def is_users(path: str) -> bool:
    return not _LIBRARY.search(path) and not path.startswith(tuple(_library_folders))


def position_of(node: Any) -> Position | None:
    """None for a node that is in no file."""
    return (node.lineno, node.col_offset, node.end_lineno, node.end_col_offset) if hasattr(node, "lineno") else None


class Source:
    def __init__(self, path: str, content: bytes) -> None:
        self.path = os.path.abspath(path)
        self._unkept: bytes | None = content
        self._encoding = tokenize.detect_encoding(io.BytesIO(content).readline)[0]
        self.text = content.decode(self._encoding)
        self._lines = re.split("\r\n|\r|\n", self.text)

    @functools.cached_property
    def tree(self) -> ast.AST:
        if self.path.endswith((".yaml", ".yml")):
            return self._from_yaml(sys.modules["yaml"].compose(self.text))
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # The import has already shown them.
            return ast.parse(self.text, mode="eval").body if self.path.endswith(".json") else ast.parse(self.text)

    @functools.cached_property
    def parents(self) -> dict[ast.AST, ast.AST]:
        return {child: node for node in ast.walk(self.tree) for child in ast.iter_child_nodes(node)}

    @functools.cached_property
    def _by_line(self) -> dict[int, list[ast.AST]]:
        """By their first line, outermost first."""
        nodes = defaultdict(list)
        for node in self.parents:
            if isinstance(node, (ast.expr, ast.stmt)):
                nodes[node.lineno].append(node)
        return nodes  # type: ignore[return-value]

    @functools.cached_property
    def module(self) -> dict[str, Any]:
        """The globals of the module that was loaded from this file."""
        return next((names for path, names in user_modules() if os.path.abspath(path) == self.path), {})

    def nodes_on(self, line: int) -> list[ast.AST]:
        return self._by_line.get(line, [])

    def node_at(self, position: Position) -> ast.AST | None:
        """The innermost node with that position. Python starts a chained call at its method, so the end decides."""
        same = [node for node in self.nodes_on(position[0]) if position_of(node) == position]
        around = (outer for node in self.nodes_on(position[0])[-1:] for outer in self.around(node))
        return same[-1] if same else next((n for n in around if (position_of(n) or ())[2:] == position[2:]), None)

    def around(self, node: ast.AST) -> Iterator[ast.AST]:
        """Innermost first."""
        while node in self.parents:
            node = self.parents[node]
            yield node

    def functions_around(self, node: ast.AST) -> Iterator[ast.AST]:
        """Those in whose body it lies, which decorators, defaults and annotations do not."""
        for outer in self.around(node):
            if isinstance(outer, FUNCTIONS) and (node is outer.body or isinstance(node, ast.stmt)):
                yield outer
            node = outer

    def keep(self) -> None:
        if self._unkept is not None:
            keep_source(self.path, self._unkept)
            self._unkept = None

    def span(self, node: ast.AST) -> Json:
        """Its columns count the bytes of the file as it is saved."""
        self.keep()
        line, column, end_line, end_column = position_of(node) or (0, 0, 0, 0)
        before = self._lines[line - 1].encode()[:column].decode()
        through = self._lines[end_line - 1].encode()[:end_column].decode()
        text = "\n".join([*self._lines[line - 1 : end_line - 1][:_MAX_QUOTE], through])[len(before) :]
        return {
            "file": self.path,
            "line": line,
            "column": self._size(before, line),
            "end_line": end_line,
            "end_column": self._size(through, end_line),
            "text": text[:_MAX_QUOTE],
        }

    def segment(self, node: Any, replaced: Mapping[Any, str] | None = None) -> str:
        """A node's text, with other text for some nodes inside it."""
        lines = [line.encode() for line in self._lines[node.lineno - 1 : node.end_lineno]]

        def offset(line: int, column: int) -> int:
            return sum(len(each) + 1 for each in lines[: line - node.lineno]) + column

        text = b"\n".join(lines)[: offset(node.end_lineno, node.end_col_offset)]
        for inner in sorted(replaced or (), key=lambda each: (each.lineno, each.col_offset), reverse=True):
            start, end = offset(inner.lineno, inner.col_offset), offset(inner.end_lineno, inner.end_col_offset)
            text = text[:start] + (replaced or {})[inner].encode() + text[end:]
        return text[node.col_offset :].decode()

    def whole_lines(self, first: Any, last: Any) -> ast.AST:
        """A node that stands for all of the lines from one node to another."""
        end = len(self._lines[last.end_lineno - 1].encode())
        return ast.Pass(lineno=first.lineno, col_offset=0, end_lineno=last.end_lineno, end_col_offset=end)

    def edits(self, node: Any, text: str) -> list[Json]:
        """The lines that change when `text` is written for a node."""
        self.keep()
        whole = self.whole_lines(node, node)
        old, new = self.segment(whole).split("\n"), self.segment(whole, {node: text}).split("\n")
        new = [*new[: len(old) - 1], "\n".join(new[len(old) - 1 :])] + [""] * len(old)
        return [
            {"place": {"file": self.path, "line": line}, "before": before, "after": after}
            for line, (before, after) in enumerate(zip(old, new), node.lineno)
            if before != after
        ]

    def _size(self, start: str, line: int) -> int:
        return len(start.encode(self._encoding if line == 1 else self._encoding.removesuffix("-sig")))

    def _from_yaml(self, item: Any) -> ast.expr:
        node: ast.expr
        if isinstance(item.value, str):
            node = ast.Constant(int(item.value) if re.fullmatch(r"-?(0|[1-9]\d*)", item.value) else item.value)
        elif item.id == "sequence":
            node = ast.List([self._from_yaml(child) for child in item.value], ast.Load())
        else:
            keys = [None if key.value == "<<" else self._from_yaml(key) for key, _ in item.value]
            node = ast.Dict(keys, [self._from_yaml(value) for _, value in item.value])
        start, end = item.start_mark, item.end_mark
        node.lineno, node.col_offset = start.line + 1, len(self._lines[start.line][: start.column].encode())
        node.end_lineno, node.end_col_offset = end.line + 1, len(self._lines[end.line][: end.column].encode())
        return node


@functools.cache
def source_of(path: str) -> Source | None:
    """None for a library's file, and for one that cannot be read."""
    try:
        if not is_users(path) or not os.path.isfile(path) or os.path.getsize(path) > _MAX_FILE_BYTES:
            return None
        with open(path, "rb") as file:
            source = Source(path, file.read())
        return source if source.tree else None
    except Exception:  # Each parser has errors of its own.
        return None


def user_modules() -> list[tuple[str, dict[str, Any]]]:
    """The file and the globals of each."""
    return _user_modules(len(sys.modules))


@functools.lru_cache(maxsize=1)
def _user_modules(_count: int) -> list[tuple[str, dict[str, Any]]]:
    modules = [vars(module) for module in list(sys.modules.values()) if type(module) is type(sys)]
    files = [(names.get("__file__"), names) for names in modules]
    return [(path, names) for path, names in files if isinstance(path, str) and is_users(path)]
