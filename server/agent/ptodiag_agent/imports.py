"""Calls back when a module has been imported."""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from importlib.machinery import ModuleSpec
    from types import ModuleType
    from typing import Any

_callbacks: dict[str, list[Callable[[ModuleType], None]]] = {}


def watch() -> None:
    sys.meta_path.insert(0, _Finder())


def after(name: str, callback: Callable[[ModuleType], None]) -> None:
    if name in sys.modules:
        callback(sys.modules[name])
    else:
        _callbacks.setdefault(name, []).append(callback)


def hide_frame(error: BaseException) -> None:
    """Takes the frame that caught `error` out of its traceback. A bare `raise` does not put it back."""
    error.__traceback__ = error.__traceback__.tb_next if error.__traceback__ else None


class _Finder:
    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        if name not in _callbacks:
            return None
        for finder in sys.meta_path:
            spec = finder.find_spec(name, path, target) if finder is not self and hasattr(finder, "find_spec") else None
            if spec is not None:
                if hasattr(spec.loader, "exec_module"):
                    spec.loader = _Loader(spec.loader)  # type: ignore[assignment]
                return spec
        return None


class _Loader:
    """Stands in for a module's loader until the module runs."""

    def __init__(self, real: Any) -> None:
        self._real = real

    def __getattr__(self, name: str) -> Any:
        return getattr(self._real, name)

    def exec_module(self, module: Any) -> None:
        module.__loader__ = module.__spec__.loader = self._real
        try:
            self._real.exec_module(module)
        except BaseException as error:
            hide_frame(error)
            raise
        for callback in _callbacks.pop(module.__spec__.name, ()):
            callback(module)
