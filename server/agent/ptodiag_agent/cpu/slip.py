"""One way in which a piece of a kernel may have been miswritten."""

from __future__ import annotations

import ast
from typing import NamedTuple


class Slip(NamedTuple):
    kind: str  # knowledge/values.yaml says which kinds go with which shape of error.
    cost: float  # From 1, for a trap that is known to catch people, to 10.
    node: ast.AST
    text: str  # To write in its place.
