"""Runs a script or a module as the interpreter itself would."""

from __future__ import annotations

import builtins
import os
import sys

from . import overlay
from .imports import hide_frame

_LAUNCH = "import sys; sys.modules['ptodiag_agent.program'].run(sys.argv[1:])"


def command_line() -> tuple[list[str], list[str]]:
    """The interpreter's own options, and the rest: `script.py ...` or `-m module ...`. Else the rest is empty."""
    with open("/proc/self/cmdline", "rb") as file:
        words = [os.fsdecode(word) for word in file.read().split(b"\0")[1:-1]]
    start = len(words) - len(sys.argv) - (sys.argv[0] == "-m")
    is_plain = start >= 0 and words[start] == sys.argv[0] and (sys.argv[0] == "-m" or os.path.isfile(sys.argv[0]))
    return (words[:start], words[start:]) if is_plain else (words, [])


def restart_if_overlaid() -> None:
    """The interpreter reads its script past io.open, so an overlaid one is started anew, through run()."""
    if sys.argv[0] == "-c" or not overlay.covers(sys.argv[0]):
        return
    options, program = command_line()
    if program:
        os.execv(sys.executable, [sys.executable, *options, "-c", _LAUNCH, *program])


def first_import_folder(program: list[str], cwd: str) -> str:
    return cwd if program[0] == "-m" else os.path.dirname(os.path.realpath(os.path.join(cwd, program[0])))


def run(program: list[str]) -> None:
    """For a process that was started with -c."""
    main = sys.modules["__main__"] = type(sys)("__main__")
    vars(main).update(__builtins__=builtins, __annotations__={})
    if not getattr(sys.flags, "safe_path", False):
        sys.path[0] = first_import_folder(program, os.getcwd())
    try:
        if program[0] == "-m":
            import runpy

            sys.argv = ["-m", *program[2:]]
            runpy._run_module_as_main(program[1])  # type: ignore[attr-defined]
        else:
            from importlib.machinery import SourceFileLoader

            sys.argv = program
            path = os.path.join(os.getcwd(), program[0])
            vars(main).update(__file__=path, __cached__=None, __loader__=SourceFileLoader("__main__", path))
            with open(path, "rb") as file:
                code = compile(file.read(), path, "exec", dont_inherit=True)
            exec(code, vars(main))
    except Exception as error:
        hide_frame(error)
        sys.excepthook(type(error), error, error.__traceback__)
        sys.exit(1)
