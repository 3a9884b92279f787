import pypto


class JitCallableWrapper:
    def __init__(self, original, pass_options):
        self._original_func = original
        self._pass_options = pass_options
        self._cached_signature = (list(original.__annotations__.values()), [])
        self.__name__ = original.__name__

    def __call__(self, *args, **kwargs):
        with pypto.function(self.__name__):
            self._original_func(*args, **kwargs)
        self._run_with_cpu()

    def _run_with_cpu(self):
        print("cost model")


def jit(pass_options=None):
    return lambda original: JitCallableWrapper(original, pass_options)
