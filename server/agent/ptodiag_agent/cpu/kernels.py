"""Makes each kernel call compute its outputs, and remembers the latest for the checks that follow."""

from __future__ import annotations

import os
import sys
import traceback
from collections import deque
from typing import Any, NamedTuple

from ..imports import hide_frame
from ..records import Json, Records, current_test
from . import measures, passes, screen, verifier
from .verifier import Call, Tensor

_REMEMBERED_CALLS = 8


class Output(NamedTuple):
    call: Call
    position: int
    values: Tensor

    @property
    def name(self) -> str:
        return str(self.call.kernel._original_func.__code__.co_varnames[self.position])

    @property
    def before(self) -> Tensor:
        return self.call.inputs[self.position]

    def describe(self) -> Json:
        return {"kernel": self.call.kernel.__name__, "output": self.name, "test": current_test()}


recent: deque[list[Output]] = deque(maxlen=_REMEMBERED_CALLS)  # Every argument of each call, as it left them.
verified: list[Json] = []  # The passes of the latest call.


def attach(pypto: Any, wrapper: Any) -> None:
    verifier.load_calculator()
    verifier.give_tails_to_constants(pypto)
    execute, set_run_mode = wrapper._execute_kernel, wrapper._set_run_mode

    def simulate(kernel: Any) -> None:
        set_run_mode(kernel)
        kernel._runtime_options["run_mode"] = pypto.RunMode.SIM.value

    def compute(kernel: Any, tensors: list[Tensor], definitions: list[Any]) -> None:
        try:
            if not all(tensor.is_contiguous() for tensor in tensors):
                execute(kernel, tensors, definitions)  # Raises PyPTO's own error.
            inputs = [tensor.detach().cpu().clone() for tensor in tensors]
            _compute(Call(kernel, execute, definitions, dict(kernel.kwargs or {}), inputs), tensors)
        except Exception as error:
            screen.end_if_screening("breaks")
            # What was not raised through PyPTO is the verifier's trouble or ours, and no mistake of the kernel.
            frames = traceback.walk_tb(error.__traceback__)
            if not any(frame.f_globals.get("__name__", "").startswith("pypto.") for frame, _ in frames):
                Records("values").write("gave_up", {"kernel": kernel.__name__, "reason": str(error)})
            hide_frame(error)
            raise

    wrapper._set_run_mode, wrapper._execute_kernel = simulate, compute
    if "PTODIAG_SIMULATE" not in os.environ:
        wrapper._run_with_cpu = lambda *_: None


def _goldens() -> list[Any]:
    """What the program gave to pypto.set_verify_golden_data. Master keeps them last among the tensors that it holds."""
    cache = sys.modules["pypto.runtime"]._pto_verify_datas
    held = cache._ori_data if hasattr(cache, "_ori_data") else cache._keepalive_data
    return list(held[len(held) - len(cache.get_data()) :])


def _compute(call: Call, tensors: list[Tensor]) -> None:
    from . import checks

    goldens = _goldens()
    tolerance = (call.kernel._verify_options or {}).get("pass_verify_error_tol")
    filtered = None if screen.is_screening() else os.environ["PTODIAG_VERIFIED_PASSES"].split()
    with verifier.compute(call, filtered) as dumps:
        outputs = [Output(call, index, dumps.argument(index, like)) for index, like in enumerate(call.inputs)]
        verified[:] = passes.compare(dumps, call)
    written = [output for output in outputs if not measures.same_bytes(output.values, output.before).all()]
    for output in written:
        tensors[output.position].data.copy_(output.values)
    recent.append(outputs)
    record = {"kernel": call.kernel.__name__, "test": current_test(), "passes": verified}
    Records("values").write("computed", {**record, "outputs": [output.name for output in written]})

    for output, golden in zip(outputs, goldens):
        if hasattr(golden, "numpy"):
            checks.compare_with_golden(output, golden, tolerance)
    for output in [] if screen.is_screening() else written:
        checks.inspect_alone(output)
