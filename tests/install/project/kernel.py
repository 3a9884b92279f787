"""Fails until ROWS is smaller, and only where PyPTO can be imported."""
ROWS = 4096

import pypto  # noqa: E402, F401

if ROWS > 64:
    raise RuntimeError(f"Alloc tensor [43] size [{ROWS * 512}] exceeds MEM_UB size [196608]!")
