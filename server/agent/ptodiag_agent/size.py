"""How many ops a kernel expands to, and sparing a large one the dumps and logs, whose cost grows faster than it does."""

from __future__ import annotations

import ctypes
import math
import os
import sys
from typing import Any

from .records import Json

_INFO = 1
_UNTILED = ("view", "getitem", "reshape", "tensor", "unsqueeze", "squeeze")


def tiles_of(name: str, operands: list[Json], tiles: dict[str, list[list[int]]]) -> int:
    """One op for each tile of the largest operand. The first operand is the result."""
    shapes = [operand["shape"] for operand in operands if operand.get("shape")]
    if name.strip("_") in _UNTILED or not shapes:
        return 0
    if "matmul" in name and tiles["cube_tile"] and len(shapes) > 1:
        *batch, rows, columns = shapes[0]
        depth = math.prod(shapes[1][-2:]) // max(rows, 1)
        return int(math.prod(batch)) * _count([rows, depth, columns], [sizes[0] for sizes in tiles["cube_tile"]])
    return max((_count(shape, tile) for shape in shapes for tile in tiles["vector_tile"]), default=0)


def _count(shape: list[int], tile: list[int]) -> int:
    return math.prod(-(-max(length, 1) // max(size, 1)) for length, size in zip(reversed(shape), reversed(tile)))


def spare_large_kernel(tiles: int, kernel: Any) -> bool:
    """Takes back ptodiag's own debug settings, and not the kernel's.

    Call it after each op and after the kernel: passes get the options of the scope in which their function ended.
    """
    if not 0 < int(os.environ.get("PTODIAG_DUMP_LIMIT") or 0) < tiles:
        return False
    pypto = sys.modules["pypto"]
    is_own = "compile_debug_mode" in (kernel._debug_options or {})
    if is_own or not pypto.get_debug_options()["compile_debug_mode"]:
        return False
    pypto.set_debug_options(compile_debug_mode=0)
    utils = ctypes.CDLL(f"{pypto.__path__[0]}/lib/libtile_fwk_utils.so")
    instance = utils["_ZN3npu8tile_fwk10LogManager8InstanceEv"]
    instance.restype = ctypes.c_void_p
    utils["_ZN3npu8tile_fwk10LogManager11SetLogLevelENS0_8LogLevelE"](ctypes.c_void_p(instance()), _INFO)
    return True
