"""Fails in the frontend, for two reasons of which PyPTO names only the first."""

import pypto
import torch


@pypto.frontend.jit(runtime_options={"run_mode": pypto.RunMode.SIM})
def similarity(
    queries: pypto.Tensor([32, 160], pypto.DT_FP16),
    documents: pypto.Tensor([48, 160], pypto.DT_FP16),
    out: pypto.Tensor([32, 48], pypto.DT_FP32),
):
    pypto.set_cube_tile_shapes([32, 32], [40, 160], [48, 48])
    out[:] = pypto.matmul(queries, documents, pypto.DT_FP32)


similarity(torch.ones(32, 160).half(), torch.ones(48, 160).half(), torch.zeros(32, 48))

# PyPTO annotates with values and forbids a return annotation, and mypy accepts neither.
# mypy: disable-error-code="valid-type, no-untyped-def"
