"""Starts ptodiag's agent, after the sitecustomize that this file hides. Any Python must be able to parse it."""

import sys


def _start():  # type: () -> None
    import os

    here = os.path.dirname(os.path.abspath(__file__))
    agent = __import__("ptodiag_agent") if sys.version_info >= (3, 9) else None
    sys.path[:] = [entry for entry in sys.path if os.path.abspath(entry) != here]
    this = sys.modules.pop(__name__)
    try:
        __import__(__name__)
    except ImportError as error:
        if getattr(error, "name", __name__) != __name__:
            raise
    finally:
        sys.modules.setdefault(__name__, this)
        if agent:
            agent.start()


_start()
