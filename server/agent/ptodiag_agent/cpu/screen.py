"""Tries many small edits in one run: the process forks for each, just before it first reads a file that one changes.

PTODIAG_SCREEN names a folder with `plan.json` and each edited file, as `<index>`. It gains `results.jsonl`.
This is also a plugin of pytest: PYTEST_DONT_REWRITE.
"""

from __future__ import annotations

import gc
import importlib
import json
import os
import signal
import sys
import time
from typing import Any

from ..records import Json
from . import seeds

_CONTROL = -1  # The files as they are.
_OTHER_SEEDS = (1, 2)
_MAX_WORKERS = 8

_notes = ""  # Where this fork says what it has seen.


def is_screening() -> bool:
    return bool(_notes)


def note_comparison(record: Json, reference: str) -> None:
    _note({"verdict": record["verdict"], "distance": record["distance"], "reference": reference})
    if record["verdict"] == "failed":
        end_if_screening("fails")


def end_if_screening(outcome: str) -> None:
    if _notes:
        _note({"outcome": outcome})
        os._exit(1)


def _note(record: Json) -> None:
    with open(_notes, "a") as file:
        print(json.dumps(record), file=file)


def prepare() -> None:
    """pytest must run in this process, and the test that failed first."""
    os.environ["PYTEST_PLUGINS"] = ",".join(filter(None, [os.environ.get("PYTEST_PLUGINS"), __name__]))


def pytest_load_initial_conftests(early_config: Any, args: list[str]) -> None:
    args += ["-x", "--tb=no", *(["-n0"] if early_config.pluginmanager.has_plugin("xdist") else [])]


def pytest_collection_modifyitems(items: list[Any]) -> None:
    failed = _read_plan()["test"]
    items.sort(key=lambda item: item.nodeid != failed)


def pytest_sessionfinish(exitstatus: int) -> None:
    """Unloading torch would take longer than the test."""
    if _notes:
        os._exit(exitstatus)


def _read_plan() -> Any:
    with open(f"{os.environ['PTODIAG_SCREEN']}/plan.json", encoding="utf-8") as file:
        return json.load(file)


class _Forked(Exception):
    def __init__(self, index: int) -> None:
        self.index = index


def fork_for_each() -> dict[str, str]:
    """Returns only in the forks: with the path that each one changes, and the file to read in its place."""
    _warm_up()
    screen = _Screen(os.environ["PTODIAG_SCREEN"], _read_plan())
    try:
        screen.run()
    except _Forked as forked:
        return {} if forked.index == _CONTROL else {screen.paths[forked.index]: f"{screen.folder}/{forked.index}"}
    os._exit(0)


def _warm_up() -> None:
    """Whatever each fork would otherwise load again."""
    torch = importlib.import_module("torch")
    torch.set_num_threads(1)  # A fork has none of the pool's threads.
    torch.testing.assert_close(torch.ones(1), torch.ones(1))
    for name in ("pypto", "numpy.testing", "numpy.random"):
        importlib.import_module(name)
    sys.stdout.flush()
    gc.freeze()


class _Screen:
    def __init__(self, folder: str, plan: Json) -> None:
        self.folder = folder
        self.paths: list[str] = plan["paths"]
        self._deadline = time.monotonic() + plan["seconds"]
        self._seconds_each = 0  # No limit.
        self._running: dict[int, tuple[int, int]] = {}

    def run(self) -> None:
        """Until one passes, also on other inputs, against the same reference."""
        start = time.monotonic()
        self._start(_CONTROL)
        control = self._finish()
        self._write(control)
        self._seconds_each = int(20 * (time.monotonic() - start)) + 10
        workers = min(len(os.sched_getaffinity(0)), _MAX_WORKERS)
        waiting = list(reversed(range(len(self.paths) if control["outcome"] == "fails" else 0)))
        while self._running or waiting and time.monotonic() < self._deadline:
            while waiting and len(self._running) < workers and time.monotonic() < self._deadline:
                self._start(waiting.pop())
            result = self._finish()
            if not result["seed"] and any(a != b for a, b in zip(result["references"], control["references"])):
                result["outcome"] = "moves-reference"
            passes, tries_left = result["outcome"] == "passes", _OTHER_SEEDS[result["seed"] :]
            if tries_left and passes != bool(result["seed"]):
                self._start(result["index"], tries_left[0])
                continue
            self._write({**result, "outcome": "lucky"} if result["seed"] and not passes else result)
            waiting = [] if passes else waiting

    def _start(self, index: int, seed: int = 0) -> None:
        global _notes
        pid = os.fork()
        if pid:
            self._running[pid] = index, seed
            return
        _notes = f"{self.folder}/notes-{os.getpid()}"
        os.environ.pop("PTODIAG_TRACE", None)
        signal.alarm(self._seconds_each)
        seeds.shift(seed)
        raise _Forked(index)

    def _finish(self) -> Json:
        pid, status = 0, 0
        while pid not in self._running:
            pid, status = os.wait()
        index, seed = self._running.pop(pid)
        with open(f"{self.folder}/notes-{pid}", "a+") as file:
            file.seek(0)
            notes = [json.loads(line) for line in file]
        compared = [note for note in notes if "reference" in note]
        usual = "passes" if status == 0 else "fails" if os.WIFEXITED(status) else "breaks"
        return {
            "index": index,
            "seed": seed,
            "outcome": notes[-1].get("outcome", usual) if notes else usual,
            "checks_passed": sum(note["verdict"] == "passed" for note in compared),
            "distance": compared[-1]["distance"] if compared else None,
            "references": [note["reference"] for note in compared],
        }

    def _write(self, result: Json) -> None:
        with open(f"{self.folder}/results.jsonl", "a") as file:
            print(json.dumps(result), file=file)
