from .parser.entry import jit  # noqa: F401
