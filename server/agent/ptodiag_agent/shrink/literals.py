"""Writes live values as Python source."""

from __future__ import annotations

import dataclasses
import enum
import inspect
import math
import sys
from collections.abc import Callable
from typing import Any

from ..sources import is_users


class UnwritableError(Exception):
    pass


def is_users_object(value: Any) -> bool:
    """A module or a class of the user's, or an instance of such a class."""
    module = value if inspect.ismodule(value) else inspect.getmodule(value if inspect.isclass(value) else type(value))
    return module is not None and is_users(getattr(module, "__file__", None) or "<built-in>")


def literal(value: Any, name_of: Callable[[Any], str]) -> str:
    """`name_of` makes a function, a class or a module available, and returns the name for it."""

    def each(items: Any) -> str:
        return "".join(f"{literal(item, name_of)}, " for item in items)

    pypto = sys.modules["pypto"]
    if hasattr(type(value), "__members__"):
        if not type(value).__module__.startswith("pypto"):
            return literal(value.value if isinstance(value, enum.Enum) else int(value), name_of)
        is_exported = type(getattr(pypto, value.name, None)) is type(value)
        return f"pypto.{value.name}" if is_exported else f"pypto.{type(value).__name__}.{value.name}"
    if isinstance(value, float) and not math.isfinite(value):
        return f"float('{value}')"
    if value is None or value is ... or type(value) in (bool, int, float, str, bytes, range, slice):
        return repr(value)
    if type(value).__module__ == "numpy" and getattr(value, "ndim", 1) == 0:
        return literal(value.item(), name_of)
    if type(value).__module__ == "torch" and type(value).__name__ == "dtype":
        return str(value)
    if isinstance(value, dict):
        return (
            "{" + "".join(f"{literal(key, name_of)}: {literal(item, name_of)}, " for key, item in value.items()) + "}"
        )
    if isinstance(value, (list, tuple, set)) and not hasattr(value, "_fields"):
        return f"[{each(value)}]" if isinstance(value, list) else f"({each(value)})"
    if callable(value) or inspect.ismodule(value):
        return name_of(value)
    if is_users_object(value) or type(value).__name__ in ("SimpleNamespace", "Namespace"):
        fields = ", ".join(f"{name}={literal(getattr(value, name), name_of)}" for name in _fields_of(value))
        return f"{name_of(sys.modules['types'])}.SimpleNamespace({fields})"
    raise UnwritableError(f"a value of type {type(value).__name__}")


def _fields_of(value: Any) -> list[str]:
    declared = [field.name for field in dataclasses.fields(value)] if dataclasses.is_dataclass(value) else []
    properties = [name for name, member in vars(type(value)).items() if isinstance(member, property)]
    names = [*declared, *getattr(value, "_fields", ()), *getattr(value, "__dict__", ()), *properties]
    return [name for name in dict.fromkeys(names) if not name.startswith("_")]
