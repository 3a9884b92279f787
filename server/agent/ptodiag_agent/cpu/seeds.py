"""Gives every run the same random inputs, or on request other ones."""

from __future__ import annotations

import functools
import sys
from collections.abc import Callable
from typing import Any

_shift = 0


def shift(by: int) -> None:
    """From now on, each seed gives other numbers."""
    global _shift
    _shift = by
    sys.modules["torch"].manual_seed(0)
    if "numpy.random" in sys.modules:
        sys.modules["numpy.random"].seed(0)


def fix_torch(torch: Any) -> None:
    torch.manual_seed = torch.random.manual_seed = _shifted(torch.manual_seed)
    torch.manual_seed(0)


def fix_numpy(random: Any) -> None:
    random.seed, random.default_rng = _shifted(random.seed), _shifted(random.default_rng)
    random.seed(0)


def _shifted(real: Callable[[Any], Any]) -> Callable[..., Any]:
    @functools.wraps(real)
    def seeded(seed: Any = None) -> Any:
        return real((seed or 0) + _shift if seed is None or type(seed) is int else seed)

    return seeded
