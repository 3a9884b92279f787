"""Has PyPTO's verifier compute one kernel call, and reads what it dumps. Its own verdicts are not used."""

from __future__ import annotations

import contextlib
import csv
import ctypes
import functools
import glob
import os
import shutil
import sys
from collections.abc import Callable, Iterator
from types import ModuleType
from typing import Any, NamedTuple

Tensor = Any
Row = dict[str, str]

_NEVER_FAILS = [3e38, 3e38]
_DTYPES = {"FP32": "float32", "FP16": "float16", "BF16": "bfloat16", "DOUBLE": "float64"}
# A column's name in 0.2.0, and in later versions.
_COLUMNS = {
    "pass": ("passName", "B>PHASE_NAME", "PHASE_NAME"),
    "loop": ("loopInfo", "LOOP_INFO"),
    "opcode": ("opCode", ":opcode"),
    "offset": ("offset", "OP_ATTR_SYM_OFFSET"),
    "shape": ("outputValidShape", ":validshape"),
    "input_shape": ("inputValidShape", "INPUT:validshape"),
    "dtype": ("outputDtype", ":datatype"),
    "file": ("outputTensor", "B>FILENAME", "FILENAME"),
    "golden": ("goldenTensor", "A>FILENAME"),
}


class VerifierError(Exception):
    """The verifier could not compute a kernel that may well be right."""


class Call(NamedTuple):
    """All that is needed to make a kernel call again."""

    kernel: Any
    execute: Callable[..., None]
    definitions: list[Any]
    scalars: dict[str, Any]
    inputs: list[Tensor]  # Private copies of all its tensors, as they were before it.


class Dumps:
    def __init__(self, folder: str) -> None:
        self.folder = folder
        self._paths = {
            os.path.basename(path): path for path in glob.glob(f"{glob.escape(folder)}/**/*.data", recursive=True)
        }

    def argument(self, index: int, like: Tensor) -> Tensor:
        names = [name for name in self._paths if name.startswith(f"tensor_graph~{index}~") and "golden" not in name]
        data = self._read(max(names), like.dtype) if names else None
        if data is None or data.numel() != like.numel():
            raise VerifierError(f"it gave no values for argument {index + 1}")
        return data.view(like.shape)

    def tensor(self, row: Row, column: str = "file") -> Tensor | None:
        """Flat. None where there is no dump, or torch has no such dtype."""
        name = row["dtype"].removeprefix("DT_")
        dtype = getattr(sys.modules["torch"], _DTYPES.get(name, name.lower()), None)
        file = os.path.basename(row[column])
        return self._read(file, dtype) if dtype and file in self._paths else None

    def comparisons(self) -> list[Row]:
        return self._table("verify_*result_brief.csv")

    def ops(self) -> list[Row]:
        return self._table("verify_*meta*.csv")

    def _read(self, name: str, dtype: Any) -> Tensor | None:
        with open(self._paths[name], "rb") as file:
            data = bytearray(file.read())
        return sys.modules["torch"].frombuffer(data, dtype=dtype) if data else None

    def _table(self, pattern: str) -> list[Row]:
        rows: list[Row] = []
        for path in glob.glob(f"{glob.escape(self.folder)}/{pattern}"):
            with open(path, newline="", errors="replace") as file:
                rows += csv.DictReader(file)
        return [{key: next(filter(None, map(row.get, names)), "") for key, names in _COLUMNS.items()} for row in rows]


def load_calculator() -> None:
    """In place of the build that PyPTO would make in every process."""
    ctypes.CDLL(os.environ["PTODIAG_CALCULATOR"], mode=ctypes.RTLD_GLOBAL)
    for module in filter(None, map(sys.modules.get, ("pypto._utils", "pypto._build_online"))):
        for manager in vars(module).values():
            if isinstance(manager, type) and hasattr(manager, "build_and_load_calculator"):
                manager.build_and_load_calculator = lambda _: None


def give_tails_to_constants(pypto: Any) -> None:
    """sigmoid and rms_norm divide by `full(t.shape, 1.0)`, which lacks t's tail, and the verifier then throws."""

    def with_tail(*arguments: Any, **keywords: Any) -> Any:
        variables = sys._getframe(1).f_locals
        like = variables.get("res", variables.get("y"))
        keywords.update({"valid_shape": like.valid_shape} if isinstance(like, pypto.Tensor) else {})
        return pypto.full(*arguments, **keywords)

    # Only that module's view of the package changes.
    view = ModuleType("pypto")
    vars(view).update(full=with_tail, __getattr__=functools.partial(getattr, pypto))
    vars(sys.modules["pypto.operator"])["pypto"] = view


@contextlib.contextmanager
def compute(call: Call, passes: list[str] | None = None, saves_ops: bool = False) -> Iterator[Dumps]:
    """Without `passes` it stops at the tensor graph. With them it compiles on, and verifies those."""
    pypto, kernel = sys.modules["pypto"], call.kernel
    verify = {
        "enable_pass_verify": True,
        "pass_verify_error_tol": _NEVER_FAILS,
        "pass_verify_pass_filter": passes or [],
        "pass_verify_save_tensor": saves_ops,
    }
    stage = {"compile_stage": pypto.CompStage.TENSOR_GRAPH} if passes is None else {}
    host = {**(kernel._host_options or {}), **stage}
    earlier = _folders()
    try:
        with _fed(call), _replaced(kernel, _verify_options=verify, _host_options=host, kwargs=call.scalars):
            # 0.2.0 overwrites the tensors that it is given.
            call.execute(kernel, [tensor.clone() for tensor in call.inputs], call.definitions)
    except Exception as error:
        complaint = _complaint(_folders() - earlier)
        if complaint:
            raise VerifierError(complaint) from error
        raise
    folder = max(_folders() - earlier, default=None)
    if folder is None:
        raise VerifierError("it did not run")
    try:
        yield Dumps(folder)
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def _folders() -> set[str]:
    ctypes.CDLL(None).fflush(None)
    return set(glob.glob(f"{glob.escape(os.environ['TILE_FWK_OUTPUT_DIR'])}/output_*_{os.getpid()}*/verify*"))


def _complaint(folders: set[str]) -> str:
    """What follows "[VERIFY] tensor_graph, function, loop", which it logs before it throws."""
    for path in (path for folder in folders for path in glob.glob(f"{glob.escape(folder)}/*.log")):
        with open(path, errors="replace") as file:
            for mark in ("[VERIFY] tensor_graph", "[VERIFY:EXCEPTION] tensor_graph"):
                file.seek(0)
                _, found, rest = file.read().partition(mark)
                if found:
                    return " ".join(rest.lstrip(", ").splitlines()[:3])[:400]
    return ""


@contextlib.contextmanager
def _fed(call: Call) -> Iterator[None]:
    """Without CANN the verifier gets zeros. It dumps only the arguments that have a golden, so each gets one."""
    impl = sys.modules["pypto"].pypto_impl
    given = [tensor.clone() for tensor in call.inputs]
    goldens = [tensor.clone() for tensor in call.inputs]

    def data_of(tensors: list[Tensor]) -> Any:
        converted = call.kernel._convert_tensors_with_metadata(tensors, call.definitions)
        return sys.modules["pypto.runtime"]._pto_to_tensor_data(converted)

    real = impl.SetVerifyData
    real(data_of(given), [], data_of(goldens))
    with _replaced(impl, SetVerifyData=lambda *_: real(data_of(given), [], data_of(goldens))):
        yield


@contextlib.contextmanager
def _replaced(holder: object, **attributes: object) -> Iterator[None]:
    originals = {name: getattr(holder, name) for name in attributes}
    vars(holder).update(attributes)
    try:
        yield
    finally:
        vars(holder).update(originals)
