"""Writes the trace: files of JSON lines, each line with one write, so that a crash loses nothing."""

from __future__ import annotations

import json
import os
import time
from typing import Any

Json = dict[str, Any]

# A byte that is not UTF-8, as in a GBK path, is written as ptodiag stores it.
_RAW_BYTES = {0xDC00 + byte: 0x10FF00 + byte for byte in range(0x80, 0x100)}


class Records:
    def __init__(self, kind: str) -> None:
        self._path = os.path.join(os.environ.get("PTODIAG_TRACE", ""), f"{kind}-{time.time_ns()}-{os.getpid()}.jsonl")

    def write(self, event: str, record: Json) -> None:
        if not os.path.isabs(self._path):  # This process is not observed.
            return
        # Opened each time, so that the program sees no descriptor of ours.
        line = json.dumps({"event": event, **record}, ensure_ascii=False, separators=(",", ":")) + "\n"
        file = os.open(self._path, os.O_WRONLY | os.O_APPEND | os.O_CREAT, 0o600)
        try:
            os.write(file, line.translate(_RAW_BYTES).encode(errors="replace"))
        finally:
            os.close(file)

    def discard(self) -> None:
        os.remove(self._path)


def current_test() -> str:
    return os.environ.get("PYTEST_CURRENT_TEST", "").rpartition(" ")[0]


def keep_source(path: str, content: bytes) -> None:
    """Records point into this copy, since the file may be an overlay, or be edited later."""
    copy = f"{os.environ['PTODIAG_TRACE']}/sources{path}"
    os.makedirs(os.path.dirname(copy), exist_ok=True)
    with open(f"{copy}.{os.getpid()}", "wb") as file:
        file.write(content)
    os.replace(file.name, copy)


def stand_aside(error: Exception | str) -> None:
    """Says why something is not observed."""
    try:
        Records("process").write("aside", {"reason": error if isinstance(error, str) else repr(error)})
    except OSError:  # The trace has nowhere to go.
        pass
