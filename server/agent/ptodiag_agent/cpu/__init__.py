"""Computes kernels on the CPU, so that the program's own checks see real values. docs/values.md has the contract."""

from __future__ import annotations

from .. import imports


def start() -> None:
    from . import checks, seeds, stand_ins

    stand_ins.offer_module()
    for module, hook in (
        ("torch", stand_ins.install),
        ("torch", seeds.fix_torch),
        ("torch", checks.watch_torch),
        ("numpy.random", seeds.fix_numpy),
        ("numpy", checks.watch_numpy),
        ("numpy.testing", checks.watch_numpy_testing),
    ):
        imports.after(module, hook)
