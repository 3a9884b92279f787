"""Shows the process changed files at the paths of the originals.

The overlay's folder holds `files/<absolute path>` for each, and gains `read/<absolute path>` when one is read.
Imports, pytest, linecache and pathlib all end in io.open, so that is the one thing replaced.
"""

from __future__ import annotations

import builtins
import errno
import io
import os
import sys

from .imports import hide_frame

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


class _Open:
    """io.open. Unlike a function, it does not become a method in a class that keeps it, as pathlib's does."""

    def __init__(self, folder: str, fork: Callable[[], dict[str, str]] | None) -> None:
        self._folder = folder
        self._fork = fork
        self._varied: dict[str, str] = {}
        self._open: Any = io.open
        root = folder + "/files"
        self.paths = {f"{parent[len(root) :]}/{name}" for parent, _, names in os.walk(root) for name in names}
        self._stems = {_stem(path) for path in self.paths}

    def __call__(self, file: Any, mode: str = "r", *rest: Any, **options: Any) -> Any:
        try:
            path = os.fsdecode(file) if isinstance(file, (str, bytes, os.PathLike)) else ""
            if _stem(path) in self._stems:
                if self._is_stale_bytecode(path):
                    raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), path)
                changed = self._changed_file(path, mode)
                if changed:
                    options.pop("opener", None)
                    return self._open(path, mode, *rest, opener=lambda _, flags: os.open(changed, flags), **options)
            return self._open(file, mode, *rest, **options)
        except BaseException as error:
            hide_frame(error)
            raise

    def _changed_file(self, path: str, mode: str) -> str | None:
        path = os.path.realpath(path)
        if path not in self.paths:
            return None
        if set(mode) & set("wax+"):
            self.paths.remove(path)  # The program makes this file itself, and must read what it wrote.
            return None
        if self._fork:
            fork, self._fork = self._fork, None
            self._varied = fork()
        mark = f"{self._folder}/read{path}"
        os.makedirs(os.path.dirname(mark), exist_ok=True)
        os.close(os.open(mark, os.O_CREAT | os.O_WRONLY, 0o600))
        return self._varied.get(path, f"{self._folder}/files{path}")

    def _is_stale_bytecode(self, path: str) -> bool:
        if not path.endswith(".pyc"):
            return False
        folder = os.path.dirname(path).removeprefix(sys.pycache_prefix or "").removesuffix("__pycache__")
        return os.path.realpath(os.path.join(folder, _stem(path) + ".py")) in self.paths


def _stem(path: str) -> str:
    return os.path.basename(path).partition(".")[0]


def install(folder: str, fork: Callable[[], dict[str, str]] | None) -> None:
    """`fork` is called before the first changed file is read, and names further files to read in place of some."""
    sys.dont_write_bytecode = True
    replacement = _Open(folder, fork)
    for module in (builtins, io, sys.modules["_io"]):
        vars(module)["open"] = replacement
    # These keep the function that they found when they were imported.
    if "tokenize" in sys.modules:
        vars(sys.modules["tokenize"])["_builtin_open"] = replacement
    accessor = getattr(sys.modules.get("pathlib"), "_NormalAccessor", None)
    if accessor and sys.version_info[:2] == (3, 10):
        accessor.open = replacement


def covers(path: str) -> bool:
    current: object = io.open
    return isinstance(current, _Open) and os.path.realpath(path) in current.paths
