"""What the installed PyPTO offers: its names, their signatures, and the chip that it compiles for."""

from __future__ import annotations

import configparser
import glob
import inspect
import json
import os
import sys
from collections.abc import Iterator
from types import CodeType
from typing import Any

from .records import Json

_MEMORIES = {
    "UB": "ub_size",
    "L1": "l1_size",
    "L0A": "l0_a_size",
    "L0B": "l0_b_size",
    "L0C": "l0_c_size",
    "BT": "bt_size",
}
_NOT_STEPS = (
    "get_",
    "from_",
    "to_",
    "base",
    "function",
    "ceildiv",
    "bytes_of",
    "cond",
    "is_loop",
    "is_empty",
    "min",
    "max",
)
_OPERATORS = "add sub mul truediv floordiv mod pow matmul neg gt lt ge le eq ne getitem setitem".split()
_SPECIAL_STEPS = {f"__{side}{name}__" for name in _OPERATORS for side in ("", "r", "i")} | {"minimum", "maximum"}


def _members(pypto: Any) -> Iterator[tuple[str, str, Any]]:
    holders = {"pypto": pypto, "Tensor": pypto.Tensor, "SymbolicScalar": pypto.SymbolicScalar}
    holders.update({f"pypto.{name}": getattr(pypto, name, None) for name in ("frontend", "experimental")})
    for prefix, holder in holders.items():
        for name, member in vars(holder).items() if holder else ():
            if not name.startswith("_") or name in _SPECIAL_STEPS:
                yield prefix, name, member


def names(pypto: Any) -> Json:
    """Each public name, such as "pypto.amax" or "Tensor.sum", with its parameters as a `def` would list them."""
    found = {f"{prefix}.{name}": _parameters(member) for prefix, name, member in _members(pypto)}
    for prefix, name, member in _members(pypto):
        choices = getattr(member, "__members__", ()) if isinstance(member, type) else ()
        found.update({f"{prefix}.{name}.{choice}": None for choice in choices})
    return found


def _parameters(member: Any) -> list[str] | None:
    if not inspect.isfunction(member):
        return None
    signature = inspect.signature(member)
    bare = [given.replace(annotation=given.empty) for given in signature.parameters.values()]
    words = [str(given) for given in bare]
    kinds = [given.kind for given in bare]
    if inspect.Parameter.KEYWORD_ONLY in kinds and inspect.Parameter.VAR_POSITIONAL not in kinds:
        words.insert(kinds.index(inspect.Parameter.KEYWORD_ONLY), "*")
    return words


def options(folder: str) -> Json:
    """The names that the install's schema has, by the decorator's argument. Empty without a schema."""
    try:
        with open(f"{folder}/lib/configs/tile_fwk_config_schema.json", "rb") as file:
            groups = json.load(file)["properties"]
    except (OSError, ValueError, KeyError):
        return {}
    return {f"{name}_options": list(group.get("properties", ())) for name, group in groups.items()}


def steps(pypto: Any) -> dict[CodeType, str]:
    """The code of each function that adds an op to a kernel or sets something, with its name."""
    found = {
        inspect.unwrap(member).__code__: name
        for prefix, name, member in _members(pypto)
        if inspect.isfunction(member)
        and prefix in ("pypto", "Tensor", "pypto.experimental")
        and member.__module__.startswith("pypto")
        and (name in _SPECIAL_STEPS or not name.startswith(_NOT_STEPS))
    }
    # The interpreter of later versions has loops of its own.
    for name in ("loop", "loop_unroll"):
        function = getattr(sys.modules.get("pypto.pil.ops"), f"pypto_{name}_impl", None)
        if function:
            found[function.__code__] = name
    return found


def chip(pypto: Any) -> Json:
    """From the platform files of CANN and PyPTO. A size on which the files for this chip differ is left out."""
    architecture = str(pypto.platform.npuarch)
    npu = getattr(sys.modules.get("torch_npu"), "npu", None)
    device = npu.get_device_name() if npu and npu.is_initialized() else ""
    cann = glob.escape(os.environ.get("ASCEND_HOME_PATH", os.devnull))
    paths = glob.glob(f"{cann}/*/data/platform_config/{glob.escape(device)}.ini") or glob.glob(
        glob.escape(os.path.dirname(pypto.__file__)) + "/lib/**/*.ini", recursive=True
    )
    sizes: dict[str, set[int]] = {}
    for path in paths:
        platform = configparser.ConfigParser(strict=False, interpolation=None)
        try:
            platform.read(path)
        except (configparser.Error, UnicodeError):
            continue
        if architecture.endswith(platform.get("version", "NpuArch", fallback="?")):
            for memory, key in _MEMORIES.items():
                sizes.setdefault(memory, set()).add(platform.getint("AICoreSpec", key, fallback=0))
    memories = {memory: max(found) for memory, found in sizes.items() if len(found) == 1 and max(found)}
    return {"name": device or architecture, "memories": memories}
