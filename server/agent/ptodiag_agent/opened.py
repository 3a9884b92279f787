"""Remembers which JSON and YAML files the process opens, since a value read from one no longer says."""

from __future__ import annotations

import os
import sys

_MAX_TABLES = 64

tables: dict[str, None] = {}  # The latest last.
_is_watching = False


def watch() -> None:
    global _is_watching
    if not _is_watching:
        _is_watching = True
        sys.addaudithook(_on_event)


def note(path: str) -> None:
    if path.endswith((".json", ".yaml", ".yml")):
        tables[os.path.abspath(path)] = None
        if len(tables) > _MAX_TABLES:
            del tables[next(iter(tables))]


def _on_event(event: str, arguments: tuple[object, ...]) -> None:
    if event == "open" and isinstance(arguments[0], (str, os.PathLike)):
        try:
            note(os.fsdecode(arguments[0]))
        except OSError:  # The working folder is gone.
            pass
