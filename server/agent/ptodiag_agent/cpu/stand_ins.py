"""Lets a program that was written for a device keep its tensors on the CPU, where torch_npu is not installed."""

from __future__ import annotations

import contextlib
import importlib.machinery
import importlib.util
import os
import sys
from types import ModuleType, SimpleNamespace
from typing import Any

from ..imports import hide_frame
from ..records import Records
from ..sources import is_users

_ND, _NZ = 2, 29
_IDLE = """set_device synchronize manual_seed manual_seed_all empty_cache set_compile_mode set_option init
    reset_peak_memory_stats _is_in_bad_fork is_initialized is_current_stream_capturing""".split()


class _StandIn(ModuleType):
    def __getattr__(self, name: str) -> Any:
        if is_users(sys._getframe(1).f_code.co_filename):
            Records("values").write("gave_up", {"call": f"{self.__name__}.{name}"})
        raise AttributeError(f"{self.__name__}.{name} needs a device, and ptodiag has no stand-in for it")


class _Importer:
    """Comes last, so that a real torch_npu wins."""

    def find_spec(self, name: str, *_: object) -> importlib.machinery.ModuleSpec | None:
        return importlib.machinery.ModuleSpec(name, self) if name == "torch_npu" else None  # type: ignore[arg-type]

    def create_module(self, spec: importlib.machinery.ModuleSpec) -> ModuleType:
        return _StandIn(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        vars(module).update(
            npu=importlib.import_module("torch").npu,
            Format=SimpleNamespace(ND=_ND, FRACTAL_NZ=_NZ),
            get_npu_format=lambda _: _ND,
            npu_format_cast=lambda tensor, _: tensor,  # The verifier takes every tensor row by row.
        )


def offer_module() -> None:
    if importlib.util.find_spec("torch_npu") is None:
        sys.meta_path.append(_Importer())
        os.environ.setdefault("TILE_FWK_DEVICE_ID", "0")


def install(torch: Any) -> None:
    if not any(isinstance(finder, _Importer) for finder in sys.meta_path):
        return
    torch.npu = _StandIn("torch.npu")
    vars(torch.npu).update(
        dict.fromkeys(_IDLE, lambda *_, **__: None),
        is_available=lambda: True,
        device_count=lambda: 1,
        current_device=lambda: 0,
        device=lambda _: contextlib.nullcontext(),
        config=SimpleNamespace(),
    )
    torch.Tensor.npu = lambda tensor, *_, **__: tensor.clone()
    torch.nn.Module.npu = lambda module, *_, **__: module

    class OnCpu(torch.overrides.TorchFunctionMode):  # type: ignore[misc]
        def __torch_function__(self, function: Any, _types: Any, args: Any = (), kwargs: Any = None) -> Any:
            try:
                return function(*map(_on_cpu, args), **{name: _on_cpu(arg) for name, arg in (kwargs or {}).items()})
            except BaseException as error:
                hide_frame(error)
                raise

    OnCpu().__enter__()


def _on_cpu(argument: object) -> object:
    return "cpu" if type(argument) is str and argument.partition(":")[0] == "npu" else argument
