"""Just enough of PyPTO for the agent to attach to. It calls a kernel as a plain function, and compiles nothing."""

import contextlib
import sys
import types

from . import frontend, pypto_impl  # noqa: F401

DT_FP16, DT_FP32 = pypto_impl.DataType
SymbolicScalar = pypto_impl.SymbolicScalar
platform = types.SimpleNamespace(npuarch="DAV_2201")
lines_of_ops = []
_tiles = {"vector": None, "cube": None}


class Tensor:
    def __init__(self, shape, dtype=DT_FP32):
        self._base = pypto_impl.Tensor(shape, dtype)
        self.shape, self.dtype = shape, dtype

    def __add__(self, other):
        return add(self, other)


def add(input, other):
    if input.dtype != other.dtype:
        raise RuntimeError("The dtype of input tensors are not same.")
    lines_of_ops.append(sys._getframe(1).f_lineno)
    return Tensor(input.shape, input.dtype)


def cast(input, dtype, *, mode=None):
    return Tensor(input.shape, dtype)


def view(input, shape, offsets):
    return Tensor(shape, input.dtype)


def set_vec_tile_shapes(*shapes):
    _tiles["vector"] = shapes


def set_cube_tile_shapes(m, k, n):
    _tiles["cube"] = types.SimpleNamespace(m=m, k=k, n=n)


def get_current_scope():
    return types.SimpleNamespace(
        get_vec_tile_shapes=lambda: _tiles["vector"], get_cube_tile_shapes=lambda: _tiles["cube"]
    )


@contextlib.contextmanager
def function(name):
    func = name
    yield func
