"""Cuts a script down while it fails in the same way, trying each cut in a fork.

Its folder holds `0.py`, and gains `1.py`, `2.py` and so on, each smaller than the one before. The likeness of two
failures here is only a sieve: ptodiag's oracle judges the result.
"""

from __future__ import annotations

import gc
import importlib
import itertools
import os
import re
import runpy
import shutil
import signal
import sys
import time
import traceback
from collections.abc import Iterator

from .cuts import smaller_than

_MAX_WORKERS = 8
_LOGGED_ERROR = re.compile(r"^\[ERROR\].*?(\[[\w.]+:\d+\])(?:.*?ErrCode: (\w+))?(.{,120})", re.M)
_PASS_START = re.compile(r"Apply pass <(\w+)>")
_VARYING = re.compile(r"0x[0-9a-f]+|(?:\b|_)\d+(?:, \d+)*\b|\S*/\S+|\w*(?:hiddenfunc|TENSOR_)\w*")


def main(folder: str, hang_seconds: str, what: str) -> None:
    """`hang_seconds` is 0 unless the failure is a hang. `what` is "options" to leave the kernel as it is."""
    torch = importlib.import_module("torch")
    torch.set_num_threads(1)
    torch.testing.assert_close(torch.ones(1), torch.ones(1))
    wrapper = importlib.import_module("pypto.frontend.parser.entry").JitCallableWrapper
    gc.freeze()
    with open(f"{folder}/0.py", encoding="utf-8") as file:
        best = file.read()
    start = time.monotonic()
    wanted = _Trial(folder, best, int(hang_seconds)).failure()
    if wanted == ["0", "failure: False"]:
        return
    seconds = int(hang_seconds) or int(5 * (time.monotonic() - start)) + 5
    if not any("cost_model" in part for part in wanted):
        wrapper._run_with_cpu = lambda *_: None

    tried, skipped, count = {best}, 0, 0
    while True:
        # It goes on from where it was, and comes round to the cuts that failed before.
        cuts = list(enumerate(smaller_than(best, what == "options")))
        scripts = ((index, cut()) for index, cut in [*cuts[skipped:], *cuts[:skipped]])
        found = _first_alike(folder, scripts, wanted, seconds, tried)
        if found is None:
            return
        (skipped, best), count = found, count + 1
        with open(f"{folder}/next", "w", encoding="utf-8") as file:
            file.write(best)
        os.rename(file.name, f"{folder}/{count}.py")


def _first_alike(
    folder: str, scripts: Iterator[tuple[int, str]], wanted: list[str], seconds: int, tried: set[str]
) -> tuple[int, str] | None:
    """Keeps every core at work. Trials that are still running when one fails as `wanted` are given up."""
    running: dict[int, tuple[_Trial, tuple[int, str]]] = {}
    untried = (numbered for numbered in scripts if numbered[1] not in tried)
    while True:
        for numbered in itertools.islice(untried, min(len(os.sched_getaffinity(0)), _MAX_WORKERS) - len(running)):
            tried.add(numbered[1])
            trial = _Trial(folder, numbered[1], seconds)
            running[trial.pid] = trial, numbered
        if not running:
            return None
        ended = os.waitid(os.P_ALL, 0, os.WEXITED | os.WNOWAIT)
        assert ended
        trial, numbered = running.pop(ended.si_pid)
        if trial.failure() == wanted:
            for other, _ in running.values():
                os.kill(other.pid, signal.SIGKILL)
                other.failure()
            return numbered


class _Trial:
    _numbers = itertools.count()

    def __init__(self, folder: str, script: str, seconds: int) -> None:
        self._stem = f"{folder}/trial{next(self._numbers)}"
        with open(self._stem + ".py", "w", encoding="utf-8") as file:
            file.write(script)
        self.pid = os.fork()
        if self.pid == 0:
            self._run(seconds)

    def _run(self, seconds: int) -> None:
        console = os.open(self._stem + ".txt", os.O_WRONLY | os.O_CREAT, 0o600)
        os.dup2(console, 1)
        os.dup2(console, 2)
        signal.alarm(seconds)
        try:
            runpy.run_path(self._stem + ".py", run_name="__main__")
            print("\nfailure:", _changed_values())
        except BaseException as error:
            while error.__context__:
                error = error.__context__
            site = [
                frame.name + " " + os.path.basename(frame.filename)
                for frame in traceback.extract_tb(error.__traceback__)
            ]
            print(
                "\nfailure:",
                type(error).__name__,
                _VARYING.sub("#", str(error).partition("\n")[0])[:120],
                _VARYING.sub("#", site[-1]),
            )
        finally:
            sys.stdout.flush()
            os._exit(0)

    def failure(self) -> list[str]:
        """Waits for its end, and returns what marks the way that it failed."""
        status = os.waitstatus_to_exitcode(os.waitpid(self.pid, 0)[1])
        with open(self._stem + ".txt", "a+", errors="replace") as file:
            file.seek(0)
            console = file.read()
        os.remove(self._stem + ".txt")
        os.remove(self._stem + ".py")
        for entry in os.scandir(os.environ["TILE_FWK_OUTPUT_DIR"]):
            if f"_{self.pid}_" in entry.name:
                shutil.rmtree(entry.path, ignore_errors=True)
        errors = [
            f"{at} {code} {_VARYING.sub('#', text)[:60]}" for at, code, text in _LOGGED_ERROR.findall(console)[:1]
        ]
        last_pass = _PASS_START.findall(console)[-1:] if status else []
        return [str(status), *errors, *last_pass, *re.findall(r"^failure: .*", console, re.M)]


def _changed_values() -> bool:
    kernels = sys.modules.get("ptodiag_agent.cpu.kernels")
    return any(after["changed"] for after in kernels.verified[-1:]) if kernels else False
