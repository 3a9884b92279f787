"""Imports the slow libraries once, and forks a process for each program that a client hands over.

PyPTO itself is left to the fork: it reads its settings as it loads, and a fork after a compile hangs.
"""

from __future__ import annotations

import contextlib
import gc
import importlib
import marshal
import os
import resource
import select
import signal
import socket
import sys
import threading
from typing import Any

from . import opened, program, start_tasks
from .warm_client import ACCEPTED, STREAMS

_LIBRARIES = ("torch", "numpy", "sympy", "pytest", "ptodiag_agent.hooks")
# Variables that none of those libraries reads as it loads, so that a client may have other values.
_FREE_VARIABLES = ("PTODIAG_", "TILEFWK_", "TILE_FWK_", "ASCEND_", "PYTEST_", "PWD", "OLDPWD", "SHLVL", "_")


def serve(address: str) -> None:
    """Returns only in a fork, when its program has ended."""
    start = _Start()
    with socket.socket(socket.AF_UNIX) as listener:
        # Clients that come during the imports wait in the queue.
        listener.bind(address + ".new")
        listener.listen()
        os.rename(address + ".new", address)
        for name in _LIBRARIES:
            with contextlib.suppress(ImportError):
                importlib.import_module(name)
        # CANN's libraries fix their log folder as they load, and a fork has none of the other threads.
        if "torch_npu" in sys.modules or "pypto" in sys.modules or threading.active_count() > 1:
            return
        start.note_imports()
        gc.freeze()  # Spares each fork a collection over all of torch, above all at its exit.
        client = _accept_in_fork(listener)
    with client:
        _, streams, _, _ = socket.recv_fds(client, 1, len(STREAMS))
        with client.makefile("rb") as reader:
            request = marshal.load(reader)
        if not start.suits(request):
            os._exit(0)
        client.sendall(ACCEPTED)
        _fork_and_watch(client)
    start.become(request, streams)
    program.run(request["program"])


def _accept_in_fork(listener: socket.socket) -> socket.socket:
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    while True:
        client, _ = listener.accept()
        if os.fork() == 0:
            signal.signal(signal.SIGCHLD, signal.SIG_DFL)
            return client
        client.close()


def _fork_and_watch(client: socket.socket) -> None:
    """Returns in the child. The parent tells the client how that ended, or ends it when the client is gone."""
    child = os.fork()
    if child == 0:
        os.setpgid(0, 0)
        return
    try:
        os.setpgid(child, child)

        def end_with_client() -> None:
            select.select([client], [], [])
            os.killpg(child, signal.SIGKILL)

        threading.Thread(target=end_with_client, daemon=True).start()
        ending = os.waitid(os.P_PID, child, os.WEXITED | os.WNOWAIT)
        os.killpg(child, signal.SIGKILL)
        if ending:
            client.sendall(b"%d" % (ending.si_status if ending.si_code == os.CLD_EXITED else -ending.si_status))
    finally:
        os._exit(0)


class _Start:
    """How this process was started, which must be how a client's was."""

    def __init__(self) -> None:
        self._environment = dict(os.environ)
        if not getattr(sys.flags, "safe_path", False):
            sys.path[0] = os.devnull  # -c put the working folder there, and nothing must be imported from it.
        self._path = [entry for entry in sys.path if entry != os.devnull]
        self._set_by_imports: dict[str, str] = {}

    def note_imports(self) -> None:
        self._set_by_imports = dict(os.environ.items() - self._environment.items())

    def suits(self, request: dict[str, Any]) -> bool:
        differing = {name for name, _ in request["environment"].items() ^ self._environment.items()}
        folder = program.first_import_folder(request["program"], request["cwd"])
        own_modules = {
            name.removesuffix(".py")
            for name in os.listdir(folder)
            if name.endswith(".py") or os.path.isfile(os.path.join(folder, name, "__init__.py"))
        }
        return (
            os.path.split(request["python"])[0] == os.path.dirname(sys.executable)
            and os.path.samefile(request["python"], sys.executable)
            and request["path"] == self._path
            and all(name.startswith(_FREE_VARIABLES) for name in differing)
            and own_modules & sys.modules.keys() <= {"__main__"}
        )

    def become(self, request: dict[str, Any], streams: list[int]) -> None:
        for stream, number in zip(streams, STREAMS):
            os.dup2(stream, number)
            os.close(stream)
        os.chdir(request["cwd"])
        os.umask(request["umask"])
        for limit, values in request["limits"].items():
            resource.setrlimit(limit, values)
        os.environ.clear()
        os.environ.update(request["environment"], **self._set_by_imports)
        opened.tables.clear()
        start_tasks()
