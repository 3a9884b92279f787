"""The statistics of each op's result in a kernel call, by line and loop iteration."""

from __future__ import annotations

import glob
import html
import re

from ..records import Json
from ..sources import is_users
from . import measures, verifier
from .verifier import Call, Dumps, Row, Tensor

_MAX_OPS = 5000
_MAX_INPUT_BYTES = 64 << 20  # Each op's result goes to the disk.
# The page gives an op's place, "/* kernel.py:12 */", and after it the name of its dump.
_PLACE_OR_DUMP = re.compile(r'class="operation"[^>]*>(?:/\* (.+?):(\d+)(?::\d+)? \*/)?|([^>"/\s]+\.data)<')


def describe(call: Call, wrong: Tensor | None) -> Json:
    """`wrong` marks the wrong elements of one of its outputs."""
    if sum(tensor.numel() * tensor.element_size() for tensor in call.inputs) > _MAX_INPUT_BYTES:
        return {}
    with verifier.compute(call, saves_ops=True) as dumps:
        places = _places(dumps)
        rows = dumps.ops()
        ops = [_op(dumps, row, places[row["file"]]) for row in rows if row["file"] in places]
    first_bad = [op for op in ops[_MAX_OPS:] if op["nan"] or op["inf"]][:1]
    return {"ops": ops[:_MAX_OPS] + first_bad, "iterations": [] if wrong is None else _iterations(rows, wrong)}


def _places(dumps: Dumps) -> dict[str, Json]:
    """By dump. An op inside one of PyPTO's composite functions has the line of the next op that is the user's."""
    places: dict[str, Json] = {}
    for path in glob.glob(f"{glob.escape(dumps.folder)}/tensor_graph/entry_*.html"):
        with open(path, errors="replace") as page:
            found = _PLACE_OR_DUMP.findall(page.read())
        file, line, waiting = "", "", []
        for new_file, new_line, dump in found:
            if not dump:
                file, line = html.unescape(new_file), new_line
            elif file.endswith(".py"):
                waiting.append(dump)
                if is_users(file):
                    places.update(dict.fromkeys(waiting, {"file": file, "line": int(line)}))
                    waiting = []
    return places


def _op(dumps: Dumps, row: Row, place: Json) -> Json:
    op = {
        "place": place,
        "opcode": row["opcode"],
        "loop": _loop(row),
        "shape": _integers(row["shape"]),
        "nan": 0,
        "inf": 0,
    }
    data = dumps.tensor(row)
    if data is not None:
        values = measures.numbers(data)
        finite = values[values.isfinite()]
        op.update(nan=int(values.isnan().sum()), inf=int(values.isinf().sum()), dtype=row["dtype"].removeprefix("DT_"))
        if finite.numel():
            op.update(min=float(finite.min()), max=float(finite.max()), mean=float(finite.mean()))
    return op


def _iterations(rows: list[Row], wrong: Tensor) -> list[Json]:
    """Each turn of a loop that writes a block of a tensor of this shape, and whether the block has a wrong element."""
    turns: dict[str, bool] = {}
    for row in rows:
        offsets, lengths = _integers(row["offset"]), _integers(row["input_shape"])
        is_block = len(offsets) == len(lengths) == wrong.dim() and lengths != list(wrong.shape)
        if row["opcode"] == "ASSEMBLE" and is_block and _integers(row["shape"]) == list(wrong.shape) and _loop(row):
            block = wrong[tuple(slice(offset, offset + length) for offset, length in zip(offsets, lengths))]
            turns[_loop(row)] = turns.get(_loop(row), False) or bool(block.any())
    return [{"loop": loop, "is_wrong": is_wrong} for loop, is_wrong in turns.items()]


def _loop(row: Row) -> str:
    """From "j=3@i=1@loop_idx_0=0", whose last loop is PyPTO's own, to "i=1, j=3"."""
    return ", ".join(reversed(row["loop"].split("@")[:-1]))


def _integers(text: str) -> list[int]:
    return [int(number) for number in re.findall(r"-?\d+", text)]
