"""What ptodiag runs inside the user's process. It observes, overlays and forks; docs/agent.md has the contract.

Every Python process of a command loads this file, so a module is imported only once it is needed.
"""

from __future__ import annotations

import os

from . import imports

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import ModuleType


def start() -> None:
    """May hand the whole program to another process, and then does not return."""
    if "PTODIAG_WARM" in os.environ:
        from . import warm_client

        warm_client.hand_over(os.environ["PTODIAG_WARM"])
    imports.watch()
    imports.after("pypto", _attach)
    for parser in ("json", "yaml"):
        imports.after(parser, _watch_tables)
    start_tasks()
    if "PTODIAG_OVERLAY" in os.environ:
        from . import program

        program.restart_if_overlaid()


def start_tasks() -> None:
    """Those that a fork of the warm server takes from its client's environment."""
    if "PTODIAG_CALCULATOR" in os.environ:
        from . import cpu

        cpu.start()
    if "PTODIAG_OVERLAY" in os.environ:
        from . import overlay

        overlay.install(os.environ["PTODIAG_OVERLAY"], _screen() if "PTODIAG_SCREEN" in os.environ else None)


def _screen() -> Callable[[], dict[str, str]]:
    from .cpu import screen

    screen.prepare()
    return screen.fork_for_each


def _watch_tables(_parser: ModuleType) -> None:
    from . import opened

    opened.watch()


def _attach(pypto: ModuleType) -> None:
    from . import hooks

    hooks.attach(pypto)
