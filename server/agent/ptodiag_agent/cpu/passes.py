"""Measures how far the values after each verified pass are from those of the tensor graph."""

from __future__ import annotations

import sys

from ..records import Json
from . import measures
from .verifier import Call, Dumps

# Of a tensor's largest value. A pass may reorder sums and widen intermediates, and the coarsest dtype sets the noise.
_NOISE = {"torch.bfloat16": 0.1, "torch.float16": 0.02}
_LEAST_NOISE = 2e-3


def compare(dumps: Dumps, call: Call) -> list[Json]:
    """For each pass, such as "Pass_04_ExpandFunction": the elements compared, and those that differ by more than noise."""
    torch = sys.modules["torch"]
    rows = [row for row in dumps.comparisons() if row["pass"].startswith("Pass_")]
    pairs = [(row["pass"], dumps.tensor(row), dumps.tensor(row, "golden")) for row in rows]
    noise = max(_NOISE.get(str(tensor.dtype), _LEAST_NOISE) for tensor in call.inputs)
    results: dict[str, Json] = {}
    for name, after, before in pairs:
        if after is None or before is None or after.numel() != before.numel():
            continue
        is_finite = torch.isfinite(measures.numbers(before))
        old, new = measures.numbers(before)[is_finite], measures.numbers(after)[is_finite]
        largest = old.abs().max() if old.numel() else 0
        allowed = max(noise, _NOISE.get(str(before.dtype), 0)) * largest if before.is_floating_point() else 1
        result = results.setdefault(name, {"label": name, "compared": 0, "changed": 0})
        result["compared"] += old.numel()
        result["changed"] += int((~((new - old).abs() <= allowed)).sum())
    return [results[name] for name in sorted(results)]
