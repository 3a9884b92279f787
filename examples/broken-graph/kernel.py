import pypto
import torch


@pypto.frontend.jit(runtime_options={"run_mode": pypto.RunMode.SIM})
def decay(
    x: pypto.Tensor([16, 64], pypto.DT_FP32),
    out: pypto.Tensor([16, 64], pypto.DT_FP32),
):
    pypto.set_vec_tile_shapes(16, 64)
    rate = x * -0.5
    out[:] = pypto.exp(rate)


decay(torch.ones(16, 64), torch.zeros(16, 64))

# PyPTO annotates with values and forbids a return annotation, and mypy accepts neither.
# mypy: disable-error-code="valid-type, no-untyped-def"
