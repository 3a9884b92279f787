"""Asks the warm server to run this process's program, and ends as that run does."""

from __future__ import annotations

import marshal
import os
import resource
import signal
import socket
import sys

from . import program

STREAMS = [0, 1, 2]
LIMITS = [getattr(resource, name) for name in dir(resource) if name.startswith("RLIMIT_")]
ACCEPTED = b"+"


def hand_over(address: str) -> None:
    """Returns when the program must run here after all."""
    try:
        options, words = program.command_line()
        if options or not words or any(map(os.isatty, STREAMS)) or _has_other_descriptors():
            return
        with socket.socket(socket.AF_UNIX) as server:
            server.connect(address)
            socket.send_fds(server, [b"?"], STREAMS)
            server.sendall(marshal.dumps(_request(words)))
            if server.recv(1) == ACCEPTED:
                _end_as(server)
    except OSError:
        pass


def _request(words: list[str]) -> dict[str, object]:
    umask = os.umask(0)
    os.umask(umask)
    return {
        "python": sys.executable,
        "program": words,
        "cwd": os.getcwd(),
        "path": sys.path,
        "environment": dict(os.environ),
        "umask": umask,
        "limits": {limit: resource.getrlimit(limit) for limit in LIMITS},
    }


def _has_other_descriptors() -> bool:
    # The listing has a descriptor of its own.
    return len(os.listdir("/proc/self/fd")) > len(STREAMS) + 1


def _end_as(server: socket.socket) -> None:
    """Never returns: the program has begun, and must not run twice."""
    status = -signal.SIGKILL.value
    try:
        status = int(server.recv(16))
    finally:
        if status < 0:
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            if -status != signal.SIGKILL:
                signal.signal(-status, signal.SIG_DFL)
            os.kill(os.getpid(), -status)
        os._exit(status)
