"""Slips in stores, and in where a statement stands."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from .site import Site, binary
from .slip import Slip


def of(statement: ast.AST, site: Site) -> Iterator[Slip]:
    if isinstance(statement, ast.Assign) and len(statement.targets) == 1:
        yield from _stores(statement, site)
    elif isinstance(statement, ast.AugAssign) and isinstance(statement.target, ast.Name):
        if site.kind(statement.target) == "tensor" and isinstance(statement.op, ast.Add):
            name = statement.target.id
            yield Slip("store", 1.5, statement, f"{name}[:] = {binary(name, '+', site.text(statement.value))}")
    if isinstance(statement, ast.stmt):
        yield from _moves(statement, site)


def _stores(statement: ast.Assign, site: Site) -> Iterator[Slip]:
    target, value = statement.targets[0], site.text(statement.value)
    # A name that is bound anew in a loop carries nothing to the next turn, and a parameter nothing to the caller.
    if isinstance(target, ast.Name) and site.names.get(target.id, {}).get("kind") == "tensor":
        yield Slip("store", 1 if site.is_carried(target.id) else 3, target, f"{target.id}[:]")
    elif isinstance(target, ast.Subscript) and site.loops:
        name = site.text(target.value)
        is_read = any(getattr(node, "id", "") == name for node in ast.walk(statement.value))
        if not is_read and site.text(target.slice) == ":":
            yield Slip("store", 2, statement.value, binary(name, "+", value))
            yield Slip("store", 4, statement.value, f"{site.module}.maximum({name}, {value})")


def _moves(statement: ast.stmt, site: Site) -> Iterator[Slip]:
    """Out of the block that it ends, into the one that it follows, or behind the next statement."""
    parent = site.parent(statement)
    block = next(
        part for part in (getattr(parent, name, []) for name in ("body", "orelse", "finalbody")) if statement in part
    )
    place = block.index(statement)
    whole = site.source.whole_lines(statement, statement)
    lines = site.text(whole).split("\n")
    ends_parent = isinstance(parent, (ast.If, ast.For)) and statement.end_lineno == parent.end_lineno
    if ends_parent and place > 0:
        step = statement.col_offset - getattr(parent, "col_offset", 0)
        yield Slip("block", 2.5, whole, "\n".join(line[step:] for line in lines))
    if place > 0 and isinstance(block[place - 1], (ast.If, ast.For)):
        step = block[place - 1].body[0].col_offset - statement.col_offset
        yield Slip("block", 3.5, whole, "\n".join(" " * step + line for line in lines))
    if place + 1 < len(block) and isinstance(next(iter(getattr(statement, "targets", ())), None), ast.Subscript):
        after = site.source.whole_lines(block[place + 1], block[place + 1])
        both = site.source.whole_lines(statement, block[place + 1])
        yield Slip("order", 4, both, f"{site.text(after)}\n{site.text(whole)}")
