"""Watches kernel calls through sys.settrace, which leaves PyPTO's functions, and so its stacks, as they are."""

from __future__ import annotations

import inspect
import os
import sys
import weakref
from types import CodeType, FrameType
from typing import Any

from . import package, scopes, size, values
from .failure import describe_failure
from .kernel import bind, describe_call
from .records import Records, current_test, stand_aside
from .stack import Level, frames_from, levels_in
from .steps import Steps, arguments_of

_MAX_GOOD_CALLS = 64  # Of one process. Past that, only calls that fail stay in the trace.


class Observer:
    """What one process keeps between calls."""

    def __init__(self, pypto: Any, entry: CodeType) -> None:
        self.pypto = pypto
        self.entry = entry
        self.step_names = package.steps(pypto)
        # A kernel is compiled when this context ends. Later versions go through it twice, the first time to look.
        self.recording = inspect.unwrap(pypto.function).__code__
        self.definers: weakref.WeakKeyDictionary[Any, list[Level]] = weakref.WeakKeyDictionary()
        self.good_calls: set[str] = set()
        self.has_chip = False
        self._has_met_tracer = False

    def note_definition(self, kernel: Any) -> None:
        self.definers[kernel] = [level.kept() for level in levels_in(frames_from(sys._getframe()))]

    def expect_call(self, kernel: Any) -> None:
        if sys.gettrace() is None:
            sys.settrace(_KernelCall(self, kernel).on_call)
        elif not self._has_met_tracer:
            self._has_met_tracer = True
            stand_aside("a debugger or a coverage tool is tracing this process")


class _KernelCall:
    def __init__(self, observer: Observer, kernel: Any) -> None:
        self._observer = observer
        self._kernel = kernel
        self._handled = sys.exc_info()[1]
        self._entry: FrameType | None = None
        self._signature = ""
        self._step: tuple[FrameType, str, int | None, list[Level], dict[str, object]] | None = None
        self._failed_step = -1
        self._error: BaseException | None = None
        self._records: Records
        self._steps: Steps

    def on_call(self, frame: FrameType, _event: str, _argument: Any) -> Any:
        if self._step is not None:
            return None
        try:
            code = frame.f_code
            if self._entry is None:
                return self._begin(frame)
            if code is self._observer.recording:
                self._on_recording(frame)
            elif code in self._observer.step_names and frame.f_trace is None:  # A loop comes again at each turn.
                return self._begin_step(frame, self._observer.step_names[code])
        except Exception as error:
            self._give_up(error)
        return None

    def _begin(self, frame: FrameType) -> Any:
        if frame.f_code is not self._observer.entry:  # The method was only looked up.
            return None if frame.f_code.co_name == "__get__" else sys.settrace(None)
        names = frame.f_locals
        given = bind(self._kernel, names["args"] if "self" in names else names["args"][1:], names["kwargs"])
        test = current_test()
        self._signature = repr((id(self._kernel), self._kernel.__name__, test, values.describe(given)))
        if self._signature in self._observer.good_calls:
            return sys.settrace(None)
        callers = levels_in(frames_from(frame))
        definers = self._observer.definers.get(self._kernel, [])
        self._records = Records("call")
        self._records.write("call", {**describe_call(self._kernel, given, callers, definers), "test": test})
        self._steps = Steps(self._records, callers, definers)
        if "PTODIAG_CAPTURE" in os.environ:
            from .shrink.capture import capture

            self._records.write("capture", capture(self._kernel, given))
        if "PTODIAG_CALCULATOR" in os.environ:
            scopes.begin(self._kernel._original_func, definers)
        self._entry = frame
        frame.f_trace_lines = False
        return self._in_entry

    def _on_recording(self, frame: FrameType) -> None:
        if "func" in frame.f_locals:
            self._steps.write_counts()
            self._spare_if_large()
        else:
            self._steps.restart_counts()
            if not self._observer.has_chip:
                self._observer.has_chip = True
                Records("process").write("chip", package.chip(self._observer.pypto))

    def _spare_if_large(self) -> None:
        if size.spare_large_kernel(self._steps.tiles, self._kernel):
            self._records.write("spared", {})

    def _begin_step(self, frame: FrameType, name: str) -> Any:
        levels = levels_in(frames_from(frame, self._entry))
        if not levels:
            return None
        self._step = (frame, name, self._steps.begin(name, frame, levels), levels, arguments_of(frame))
        frame.f_trace_lines = False
        return self._in_step

    def _in_step(self, frame: FrameType, event: str, argument: Any) -> Any:
        if self._step is None or self._step[0] is not frame:
            return None
        _, name, index, levels, live = self._step
        try:
            if event == "exception" and self._failed_step < 0 and not issubclass(argument[0], StopIteration):
                is_own = index is not None and self._steps.is_new(index)
                self._failed_step = (
                    index if is_own and index is not None else self._steps.write(name, frame.f_code, live, levels)
                )
            elif event == "return":
                self._step = None
                if index is not None:
                    self._steps.end(index, name, live, argument)
                self._spare_if_large()
        except Exception as error:
            self._give_up(error)
        return self._in_step

    def _in_entry(self, _frame: FrameType, event: str, argument: Any) -> Any:
        if event == "exception" and self._error is None:
            self._error = argument[1].with_traceback(argument[2])
        elif event == "return":
            sys.settrace(None)
            try:
                self._end()
            except Exception as error:
                self._give_up(error)
            self._entry = self._error = None
        return self._in_entry

    def _end(self) -> None:
        self._steps.write_counts()
        if self._error is not None:
            failure = describe_failure(self._error, self._handled, self._kernel._original_func.__code__.co_filename)
            self._records.write("end", {"failure": {**failure, "step": self._failed_step}})
        elif len(self._observer.good_calls) < _MAX_GOOD_CALLS:
            self._records.write("end", {})
        else:
            self._records.discard()
        if self._error is None:
            self._observer.good_calls.add(self._signature)

    def _give_up(self, error: Exception) -> None:
        sys.settrace(None)
        stand_aside(error)
