import pypto
import torch


@pypto.frontend.jit(runtime_options={"run_mode": pypto.RunMode.SIM})
def gate(
    x: pypto.Tensor([512, 256], pypto.DT_FP32),
    g: pypto.Tensor([512, 256], pypto.DT_FP32),
    out: pypto.Tensor([512, 256], pypto.DT_FP32),
):
    pypto.set_vec_tile_shapes(128, 256)
    out[:] = x * g


gate(torch.ones(512, 256), torch.ones(512, 256), torch.zeros(512, 256))

# PyPTO annotates with values and forbids a return annotation, and mypy accepts neither.
# mypy: disable-error-code="valid-type, no-untyped-def"
