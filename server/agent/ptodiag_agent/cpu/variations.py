"""Lists the small edits of a slice that could be what its author meant."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from ..records import Json
from . import scalar_slips, statement_slips, tensor_slips
from .site import Site, precedence
from .slices import Slice, parts_of
from .slip import Slip

_MAX_VARIATIONS = 1500


def of(cut: Slice, factor: float | None) -> Iterator[Json]:
    """`factor` is the output's constant ratio to its reference, if it has one. The least unlikely come first."""
    found: list[tuple[Site, Slip]] = []
    for at in [*cut.statements, *cut.definitions]:
        site = Site(at)
        is_statement = isinstance(at.node, ast.stmt)
        slips = list(statement_slips.of(at.node, site)) if is_statement else []
        for node in parts_of(at.node) if is_statement else ast.walk(at.node):
            if isinstance(node, ast.expr):
                slips += [*scalar_slips.of(node, site, factor), *tensor_slips.of(node, site)]
        found += [(site, slip) for slip in slips]

    seen = set()
    for site, slip in sorted(found, key=lambda pair: pair[1].cost)[:_MAX_VARIATIONS]:
        edits = site.source.edits(slip.node, _bracketed(site, slip))
        if edits and repr(edits) not in seen:
            seen.add(repr(edits))
            yield {"kind": slip.kind, "cost": slip.cost, "edits": edits}


def _bracketed(site: Site, slip: Slip) -> str:
    parent = site.parent(slip.node)
    if not isinstance(slip.node, ast.expr) or not isinstance(parent, (ast.BinOp, ast.UnaryOp, ast.Attribute)):
        return slip.text
    needed = precedence(site.text(parent)) + (slip.node is getattr(parent, "right", None))
    has_brackets = precedence(site.text(slip.node)) < needed
    return f"({slip.text})" if precedence(slip.text) < needed and not has_brackets else slip.text
