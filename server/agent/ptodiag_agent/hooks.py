"""Attaches the agent to an imported PyPTO, by the few private names that it needs."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable
from typing import Any

from . import imports, package, sources, stack
from .kernel_call import Observer
from .records import Records, stand_aside


class _Tripwire:
    """A method that calls back just before it runs. Unlike a wrapper it is on no stack, and so in no traceback."""

    def __init__(self, method: Any, callback: Callable[[Any], None]) -> None:
        self._method = method
        self._callback = callback

    def __get__(self, instance: object, owner: type | None = None) -> Any:
        bound = self._method.__get__(instance, owner)
        if instance is not None and "PTODIAG_TRACE" in os.environ:
            try:
                self._callback(instance)
            except Exception as error:
                stand_aside(error)
        return bound


def attach(pypto: Any) -> None:
    try:
        sources.add_library(os.path.dirname(pypto.__file__))
        sources.add_library(os.path.dirname(sys.executable))  # Such as pytest's launcher.
        kernel = sys.modules["pypto.frontend.parser.entry"].JitCallableWrapper
        if "PTODIAG_QUICK" in os.environ and hasattr(kernel, "_run_with_cpu"):
            kernel._run_with_cpu = lambda *_: None
        if "PTODIAG_CALCULATOR" in os.environ:
            from .cpu import kernels

            kernels.attach(pypto, kernel)
        if "PTODIAG_TRACE" in os.environ:
            observer = Observer(pypto, kernel.__call__.__code__)
            folder = os.path.dirname(pypto.__file__)
            process = {"python": sys.executable, "package": folder, "options": package.options(folder)}
            Records("process").write("process", {**process, "names": package.names(pypto)})
            kernel.__init__ = _Tripwire(kernel.__init__, observer.note_definition)
            kernel.__call__ = _Tripwire(kernel.__call__, observer.expect_call)
            imports.after("pypto.pil.parser", stack.note_positions)
    except Exception as error:
        stand_aside(error)
