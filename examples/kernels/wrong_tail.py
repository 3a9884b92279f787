"""Compiles, and leaves its last rows unwritten. Try: ptodiag check-values -- python wrong_tail.py"""

import pypto
import torch

BLOCK, WIDTH = 16, 64


@pypto.frontend.jit(runtime_options={"run_mode": pypto.RunMode.SIM})
def double(
    x: pypto.Tensor([pypto.DYNAMIC, WIDTH], pypto.DT_FP32),
    out: pypto.Tensor([pypto.DYNAMIC, WIDTH], pypto.DT_FP32),
):
    pypto.set_vec_tile_shapes(BLOCK, WIDTH)
    for block in pypto.loop(x.shape[0] // BLOCK):
        rows = (x.shape[0] - block * BLOCK).min(BLOCK)
        part = pypto.view(x, [BLOCK, WIDTH], [block * BLOCK, 0], valid_shape=[rows, WIDTH])
        pypto.assemble(part * 2.0, [block * BLOCK, 0], out)


x, out = torch.randn(40, WIDTH), torch.zeros(40, WIDTH)
double(x, out)
torch.testing.assert_close(out, x * 2)

# PyPTO annotates with values and forbids a return annotation, and mypy accepts neither.
# mypy: disable-error-code="valid-type, no-untyped-def"
