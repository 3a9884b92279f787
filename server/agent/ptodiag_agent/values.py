"""Describes live values as JSON, without running any code of the user's."""

from __future__ import annotations

import enum
import sys
from typing import Any

from .records import Json

_MAX_ITEMS = 32
_MAX_DEPTH = 4
_MAX_TEXT = 120
_TORCH_DTYPES = {"float16": "FP16", "float32": "FP32", "float64": "DOUBLE", "bfloat16": "BF16"}


def base_tensor(value: Any) -> Any:
    """The C++ tensor that a value is or holds; else None."""
    pypto = sys.modules["pypto"]
    if isinstance(value, pypto.Tensor):
        return vars(value).get("_base")
    return value if isinstance(value, pypto.pypto_impl.Tensor) else None


def describe(value: Any, depth: int = 0) -> Json:
    pypto = sys.modules["pypto"]
    if value is None:
        return {"kind": "none", "text": "None"}
    if isinstance(value, enum.Enum) or hasattr(type(value), "__members__"):
        return {"kind": "enumerator", "text": value.name}
    if isinstance(value, int) and abs(value) < 1 << 63:
        return {"kind": "flag" if isinstance(value, bool) else "integer", "text": str(value), "integer": int(value)}
    if isinstance(value, (float, str)):
        return {"kind": "number" if isinstance(value, float) else "text", "text": str(value)[:_MAX_TEXT]}
    if isinstance(value, (pypto.SymbolicScalar, pypto.pypto_impl.SymbolicScalar)):
        text = value.Dump() if hasattr(value, "Dump") else str(value)
        is_number = text.lstrip("-").isdigit()
        return describe(int(text)) if is_number else {"kind": "symbol", "text": text[:_MAX_TEXT]}
    if isinstance(value, (list, tuple)) and depth < _MAX_DEPTH:
        return {"kind": "list", "items": [describe(item, depth + 1) for item in value[:_MAX_ITEMS]]}
    if isinstance(value, dict) and depth < _MAX_DEPTH:
        entries = list(value.items())[:_MAX_ITEMS]
        items = [{**describe(item, depth + 1), "name": describe(key).get("text", "")} for key, item in entries]
        return {"kind": "dict", "items": items}
    if isinstance(value, slice):
        return {**describe([value.start, value.stop, value.step], depth), "kind": "slice"}
    return _tensor(value) or {"kind": "other", "text": type(value).__name__}


def declared(tensor: Any) -> Json:
    """An annotation. Its shape is empty where it leaves the rank open, and likewise its dtype."""
    shape = list(getattr(tensor, "status_shape", None) or base_tensor(tensor).GetShape())
    is_typed = getattr(tensor, "explicit_dtype", getattr(tensor, "status_dtype", True)) is not None
    lengths = [length if type(length) is int else -1 for length in shape]
    return {
        "kind": "tensor",
        "shape": [] if any(length is ... for length in shape) else lengths,
        "is_dynamic": -1 in lengths,
        "dtype": tensor.dtype.name.removeprefix("DT_") if is_typed else "",
    }


def _tensor(value: Any) -> Json | None:
    base = base_tensor(value)
    if base is not None and base.IsEmpty():
        return {"kind": "tensor"}
    if base is not None:
        return {
            "kind": "tensor",
            "shape": list(base.GetShape()),
            "dtype": base.GetDataType().name.removeprefix("DT_"),
            "is_dynamic": -1 in base.GetShape(),
            "is_nz": base.Format().name.endswith("NZ"),
        }
    if isinstance(value, getattr(sys.modules.get("torch"), "Tensor", ())):
        dtype = str(value.dtype).removeprefix("torch.")
        return {
            "kind": "tensor",
            "shape": list(value.shape),
            "dtype": _TORCH_DTYPES.get(dtype, dtype.upper()),
            "is_contiguous": value.is_contiguous(),
            "device": value.device.type,
        }
    return None
