"""Fails in OoOSchedule: the tiles fit in UB as BF16, but are computed in FP32."""

import pypto
import torch


@pypto.frontend.jit(runtime_options={"run_mode": pypto.RunMode.SIM})
def gate(
    value: pypto.Tensor([512, 256], pypto.DT_BF16),
    weight: pypto.Tensor([512, 256], pypto.DT_BF16),
    out: pypto.Tensor([512, 256], pypto.DT_BF16),
):
    pypto.set_vec_tile_shapes(128, 256)
    out[:] = value * weight


gate(*(torch.ones(512, 256, dtype=torch.bfloat16) for _ in range(3)))

# PyPTO annotates with values and forbids a return annotation, and mypy accepts neither.
# mypy: disable-error-code="valid-type, no-untyped-def"
