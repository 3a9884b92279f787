"""Measures how an output differs from its reference. What the figures mean is decided in C++."""

from __future__ import annotations

import hashlib
import math
import sys
from typing import Any

from ..records import Json
from .verifier import Tensor

_HEAT_CELLS = (32, 64)
_MAX_RUNS = 8
_TOLERANCES = {"torch.bfloat16": (1.6e-2, 1e-2), "torch.float16": (4e-3, 2e-3), "torch.float32": (1e-3, 1e-4)}


def numbers(value: Any) -> Tensor:
    """A tensor or an array as float64, on the CPU."""
    torch = sys.modules["torch"]
    tensor = value.detach().cpu() if isinstance(value, torch.Tensor) else torch.tensor(value.astype("float64"))
    return tensor.double()


def tolerance_of(tensor: Tensor) -> tuple[float, float]:
    """Relative and absolute, for a check that states none."""
    return _TOLERANCES.get(str(tensor.dtype), (0, 0))


def same_bytes(first: Tensor, second: Tensor) -> Tensor:
    """By element, so that NaN equals NaN."""
    uint8 = sys.modules["torch"].uint8
    equal = first.reshape(-1, 1).view(uint8) == second.reshape(-1, 1).view(uint8)
    return equal.all(dim=1).view(first.shape)


def wrong_elements(actual: Tensor, expected: Tensor, tolerance: tuple[float, float]) -> Tensor:
    return ~actual.isclose(expected, rtol=tolerance[0], atol=tolerance[1], equal_nan=True)


def fingerprint(expected: Tensor) -> str:
    return hashlib.sha1(expected.contiguous().numpy().tobytes(), usedforsecurity=False).hexdigest()[:16]


def distance(actual: Tensor, expected: Tensor) -> float:
    """From 0 for equal values to 1. No single element can outweigh the rest."""
    scale = expected.abs() + expected.abs().nan_to_num(0, 0, 0).mean() + 1e-30
    relative = ((actual - expected).abs() / scale).nan_to_num(1, 1, 1).clamp(max=1)
    return float(relative.masked_fill(actual == expected, 0).mean())


def describe_place(wrong: Tensor) -> Json:
    """Where the wrong elements lie."""
    along = [wrong.movedim(axis, 0).reshape(length, -1).any(dim=1) for axis, length in enumerate(wrong.shape)]
    plane = wrong.reshape(1, -1, wrong.shape[-1] if wrong.dim() else 1).float()
    cells = [min(most, length) for most, length in zip(_HEAT_CELLS, plane.shape[1:])]
    heat = sys.modules["torch"].nn.functional.adaptive_avg_pool2d(plane, cells)[0]
    return {
        "shape": list(wrong.shape),
        "wrong": int(wrong.sum()),
        "axes": [{"wrong": int(flags.sum()), "runs": _runs(flags)} for flags in along],
        "heat": (heat * 100).ceil().clamp(max=100).int().tolist(),
    }


def describe_error(actual: Tensor, expected: Tensor, wrong: Tensor) -> Json:
    """How the wrong elements relate to the right ones."""
    errors = (actual - expected).abs().nan_to_num(math.inf).masked_fill(~wrong, 0)
    worst = int(errors.argmax())
    index = [worst // math.prod(actual.shape[axis + 1 :]) % length for axis, length in enumerate(actual.shape)]
    is_square = actual.dim() > 1 and actual.shape[-1] == actual.shape[-2]
    sizeable = wrong & (expected.abs() > expected.abs().mean() / 4)
    return {
        "worst": {"index": index, "actual": _text(actual, worst), "expected": _text(expected, worst)},
        "factor": _constant((actual / expected)[sizeable], 1),
        "offset": _constant((actual - expected)[wrong], 0),
        "is_transposed": is_square and _agree(actual.transpose(-1, -2), expected),
        "is_reordered": _is_reordered(actual[wrong], expected[wrong]),
        "is_off_by_one": bool((expected == expected.round()).all() and errors.max() == 1),
    }


def _runs(flags: Tensor) -> list[list[int]]:
    """The first and last index of each stretch."""
    edges = sys.modules["torch"].nn.functional.pad(flags.int(), (1, 1)).diff().nonzero().flatten()
    ends = edges[: 2 * _MAX_RUNS].tolist()
    return [[first, past - 1] for first, past in zip(ends[::2], ends[1::2])]


def _text(tensor: Tensor, flat_index: int) -> str:
    return f"{float(tensor.flatten()[flat_index]):.6g}"


def _constant(values: Tensor, neutral: float) -> float | None:
    """The one value that they all have, if they do."""
    if values.numel() < 4 or not values.isfinite().all():
        return None
    middle = float(values.median())
    return middle if (values - middle).abs().max() < 0.05 * min(abs(middle - neutral), abs(middle)) else None


def _agree(first: Tensor, second: Tensor) -> bool:
    return bool((first - second).abs().mean() <= 1e-2 * second.abs().mean())


def _is_reordered(actual: Tensor, expected: Tensor) -> bool:
    """Sorting brings any two samples of one distribution closer, by about the root of their size."""
    apart = (actual.sort().values - expected.sort().values).abs().mean()
    return bool(apart * 10 * math.sqrt(actual.numel()) < (actual - expected).abs().mean())
