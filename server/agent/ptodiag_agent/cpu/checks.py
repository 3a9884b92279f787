"""Watches the program compare values, which is how its reference is found. No check's result is changed."""

from __future__ import annotations

import ast
import functools
import os
import sys
import time
from types import FrameType
from typing import Any

from ..imports import hide_frame
from ..records import Json, Records, current_test, stand_aside
from ..sources import is_users, source_of
from ..stack import frames_from, levels_in
from . import kernels, measures, screen, verifier
from .verifier import Tensor

_EXACT = (0.0, 0.0)
_ALLCLOSE = (1e-5, 1e-8)
_MAX_EXPLAINED = 4  # Of one process.
_explained = 0


def watch_torch(torch: Any) -> None:
    for holder in (torch, torch.Tensor):
        _watch(holder, allclose=_ALLCLOSE, isclose=_ALLCLOSE, equal=_EXACT)
    _watch(torch.Tensor, __sub__=None)
    _watch(torch.testing, assert_close=None, assert_allclose=None)


def watch_numpy(numpy: Any) -> None:
    _watch(numpy, allclose=_ALLCLOSE, isclose=_ALLCLOSE, array_equal=_EXACT)


def watch_numpy_testing(testing: Any) -> None:
    _watch(testing, assert_allclose=(1e-7, 0), assert_array_equal=_EXACT, assert_equal=_EXACT)
    _watch(testing, assert_almost_equal=None, assert_array_almost_equal=None)


def compare_with_golden(output: kernels.Output, golden: Tensor, tolerance: list[float] | None) -> None:
    """For pypto.set_verify_golden_data. A tolerance below the dtype's own rounding would fail right kernels."""
    if golden.numel() == output.values.numel():
        actual, expected = measures.numbers(output.values), measures.numbers(golden).reshape(output.values.shape)
        own = measures.tolerance_of(output.values)
        relative, absolute = (max(pair) for pair in zip(own, tolerance or own))
        passes = not measures.wrong_elements(actual, expected, (relative, absolute)).any()
        _record({"is_silent": True}, output, actual, expected, (relative, absolute), passes)


def inspect_alone(output: kernels.Output) -> None:
    """What is wrong whatever the reference: NaN or Inf made from finite inputs, and elements that nothing writes."""
    others = [tensor for tensor in output.call.inputs if tensor is not output.before]
    unchanged = measures.same_bytes(output.values, output.before)
    non_finite = ~measures.numbers(output.values).isfinite() & ~unchanged
    if non_finite.any() and all(measures.numbers(tensor).isfinite().all() for tensor in others):
        wrong, counts = non_finite, {"non_finite": int(non_finite.sum())}
    else:
        wrong = _unwritten(output, unchanged)
        counts = {"unwritten": int(wrong.sum())}
    if wrong.any():
        error = {**measures.describe_place(wrong), **counts}
        _write(
            {"has_reference": False, "is_silent": True, "verdict": "failed", **output.describe()}, error, output, wrong
        )


def _unwritten(output: kernels.Output, unchanged: Tensor) -> Tensor:
    """An element that is as it was may have been written with that value, so the call is made again on others."""
    from .slices import is_only_written

    lines = [unchanged.all(dim=axis).any() for axis, length in enumerate(unchanged.shape) if length > 1]
    if not any(lines) or output.before.element_size() == 1 or not is_only_written(output.call.kernel, output.name):
        return unchanged & False
    inputs = list(output.call.inputs)
    inputs[output.position] = marked = output.before.new_full(output.before.shape, 113)
    with verifier.compute(output.call._replace(inputs=inputs)) as dumps:
        return unchanged & (dumps.argument(output.position, marked) == marked)


def _watch(holder: Any, **tolerances: tuple[float, float] | None) -> None:
    for name, tolerance in tolerances.items():
        if hasattr(holder, name):
            setattr(holder, name, _watched(name, getattr(holder, name), tolerance))


def _watched(name: str, real: Any, usual: tuple[float, float] | None) -> Any:
    @functools.wraps(real)
    def check(*args: Any, **options: Any) -> Any:
        __tracebackhide__ = True
        result = None
        try:
            result = real(*args, **options)
            passes = result if isinstance(result, bool) else True if name.startswith("assert") else None
            return result
        except BaseException as error:
            passes = False if isinstance(error, AssertionError) else None
            hide_frame(error)
            raise
        finally:
            caller = sys._getframe(1)
            if kernels.recent and is_users(caller.f_code.co_filename):
                try:
                    _observe(name, caller, [*args, *options.values()], _tolerance(args, options, usual), passes)
                except Exception as error:
                    stand_aside(error)

    return check


def _tolerance(args: Any, options: Any, usual: tuple[float, float] | None) -> tuple[float, float] | None:
    given = {**dict(zip(("rtol", "atol"), args[2:] if usual else ())), **options}
    stated = [given.get(name) if isinstance(given.get(name), (int, float)) else None for name in ("rtol", "atol")]
    if usual is None and None in stated:
        return None
    relative, absolute = (default if value is None else value for value, default in zip(stated, usual or _EXACT))
    return relative, absolute


def _observe(name: str, caller: FrameType, arguments: list[Any], tolerance: Any, passes: bool | None) -> None:
    pair = [
        measures.numbers(argument)
        for argument in arguments[:2]
        if hasattr(argument, "astype") or hasattr(argument, "numpy")
    ]
    if len(pair) != 2 or pair[0].shape != pair[1].shape or not pair[0].numel():
        return
    first, second = _output_equal_to(pair[0]), _output_equal_to(pair[1])
    output = first or second
    if passes is None and (output is None or first and second and not pair[0].equal(pair[1])):
        return  # Mere arithmetic.
    actual, expected = pair if first or not second else reversed(pair)
    if output:
        actual, expected = actual.reshape(output.values.shape), expected.reshape(output.values.shape)
    level = levels_in(frames_from(caller))[0]
    record = {"at": level.span(name), "is_silent": output is not None and not _is_asserted(level)}
    _record(
        record,
        output,
        actual,
        expected,
        tolerance or measures.tolerance_of(output.values if output else actual),
        passes,
    )


def _output_equal_to(values: Tensor) -> kernels.Output | None:
    """One that the kernel wrote, else any of its arguments, which it may have failed to write."""
    alike = [
        output
        for outputs in reversed(kernels.recent)
        for output in reversed(outputs)
        if output.values.numel() == values.numel()
        and not measures.wrong_elements(measures.numbers(output.values).flatten(), values.flatten(), _EXACT).any()
    ]
    written = [output for output in alike if not measures.same_bytes(output.values, output.before).all()]
    return next(iter(written or [output for output in alike if _is_target(output)]), None)


def _is_target(output: kernels.Output) -> bool:
    from .slices import is_only_written

    return is_only_written(output.call.kernel, output.name)


def _is_asserted(level: Any) -> bool:
    """Whether the exit status speaks for it. It may well be asserted to fail."""
    source, node = source_of(level.file), level.node()
    around = source.around(node) if source and node else ()
    heads = (
        ast.unparse(outer).partition("\n")[0] for outer in around if isinstance(outer, (ast.With, ast.Assert, ast.Call))
    )
    return node is None or any("assert" in head or "raises" in head for head in heads)


def _record(
    record: Json, output: kernels.Output | None, actual: Tensor, expected: Tensor, tolerance: Any, passes: bool | None
) -> None:
    wrong = measures.wrong_elements(actual, expected, tolerance)
    if passes is False and not wrong.any():
        wrong = actual != expected
    record.update(
        output.describe() if output else {"kernel": kernels.recent[-1][0].call.kernel.__name__, "test": current_test()},
        verdict="unknown" if passes is None else "passed" if passes else "failed",
        distance=measures.distance(actual, expected),
    )
    if screen.is_screening():
        screen.note_comparison(record, measures.fingerprint(expected))
    elif passes or not wrong.any():
        Records("values").write("comparison", record)
    else:
        error = {**measures.describe_place(wrong), **measures.describe_error(actual, expected, wrong)}
        error["non_finite"] = int((wrong & ~actual.isfinite()).sum())
        error["unwritten"] = int((wrong & measures.same_bytes(output.values, output.before)).sum()) if output else 0
        if output and "PTODIAG_CAPTURE" in os.environ:
            record["check"] = _check_for_script(output, expected, tolerance)
        _write(record, error, output, wrong)


def _check_for_script(output: kernels.Output, expected: Tensor, tolerance: tuple[float, float]) -> Json:
    data = f"{os.environ['PTODIAG_TRACE']}/expected-{time.time_ns()}.pt"
    sys.modules["torch"].save(expected, data)
    compared = f"tensors[{output.position}].double(), torch.load('expected.pt')"
    return {
        "script": f"torch.testing.assert_close({compared}, rtol={tolerance[0]}, atol={tolerance[1]})\n",
        "data": data,
    }


def _write(record: Json, error: Json, output: kernels.Output | None, wrong: Tensor) -> None:
    """With what is needed to trace the error: the ops' values, and the edits that may mend it."""
    from . import op_values, slices, variations

    global _explained
    _explained += 1
    record["error"] = error
    if _explained <= _MAX_EXPLAINED:
        call = output.call if output else kernels.recent[-1][0].call
        cut = slices.slice_of(call.kernel, output.name if output else "")
        record.update(op_values.describe(call, wrong if output else None))
        record.update(writes=cut.writes(), variations=list(variations.of(cut, error.get("factor"))))
    Records("values").write("comparison", record)
