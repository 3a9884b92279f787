"""Writes one kernel call as a script that needs only pypto and torch."""

from __future__ import annotations

import ast
import builtins
import copy
import inspect
import os
import sys
import time
from typing import Any

from ..bindings import bindings_in
from ..expressions import parameters_of
from ..follow import definition_of
from ..records import Json
from .literals import UnwritableError, is_users_object, literal

_OPTION_GROUPS = ("codegen", "host", "pass", "runtime", "verify", "debug")
_FEW_INTEGERS = 32
_MAX_SAVED_BYTES = 256 << 20


def capture(kernel: Any, given: dict[str, Any]) -> Json:
    """Before the call, which may crash. `script` makes up its tensors, and `with_data` loads those in `data`."""
    try:
        script = _Script(kernel)
        tensors = [value for value in given.values() if _is_tensor(value)]
        scalars = [f"{name}={literal(value, script.name_of)}" for name, value in given.items() if not _is_tensor(value)]
        calls = [
            f"{kernel.__name__}({', '.join([*arguments, *scalars])})"
            for arguments in (map(_made_up, tensors), (f"tensors[{index}]" for index in range(len(tensors))))
        ]
    except UnwritableError as error:
        return {"obstacle": str(error)}
    data = f"{os.environ['PTODIAG_TRACE']}/tensors-{time.time_ns()}.pt"
    if sum(tensor.numel() * tensor.element_size() for tensor in tensors) > _MAX_SAVED_BYTES:
        return {"script": script.text(calls[0])}
    sys.modules["torch"].save([tensor.detach().cpu() for tensor in tensors], data)
    loaded = "tensors = torch.load('tensors.pt')"
    return {"script": script.text(calls[0]), "with_data": script.text(loaded, calls[1]), "data": data}


def _is_tensor(value: object) -> bool:
    return isinstance(value, sys.modules["torch"].Tensor)


def _made_up(tensor: Any) -> str:
    """Lengths and indices keep their values, since these steer a kernel."""
    if not tensor.is_contiguous():
        order = sorted(range(tensor.dim()), key=tensor.stride, reverse=True)
        if tensor.permute(order).is_contiguous():
            return f"{_made_up(tensor.permute(order))}.permute({[order.index(axis) for axis in range(tensor.dim())]})"
        return f"torch.empty_strided({list(tensor.shape)}, {list(tensor.stride())}, dtype={tensor.dtype})"
    device = "" if tensor.device.type == "cpu" else f", device='{tensor.device}'"
    if not tensor.is_floating_point() and tensor.numel() <= _FEW_INTEGERS:
        return f"torch.tensor({tensor.tolist()}, dtype={tensor.dtype}{device})"
    maker = "randn" if tensor.is_floating_point() and tensor.element_size() > 1 else "zeros"
    return f"torch.{maker}({list(tensor.shape)}, dtype={tensor.dtype}{device})"


class _Script:
    def __init__(self, kernel: Any) -> None:
        self._imports = {"import pypto", "import torch"}
        self._names: dict[int, str] = {}
        self._definitions: list[str] = []
        options = {f"{group}_options": getattr(kernel, f"_{group}_options", None) for group in _OPTION_GROUPS}
        given = ", ".join(f"{name}={literal(value, self.name_of)}" for name, value in options.items() if value)
        function = self._copy(kernel._original_func, kernel.__name__, getattr(kernel, "_captured_locals", None) or {})
        function.decorator_list = [_parsed(f"pypto.frontend.jit({given})")]
        for parameter, declared in zip(parameters_of(function), kernel._cached_signature[0]):
            parameter.annotation = _parsed(self._annotation(declared))
        self._definitions.append(ast.unparse(function))

    def text(self, *ending: str) -> str:
        on_device = ["import torch_npu"] if "device='npu" in ending[-1] else []
        return (
            ast.unparse(ast.parse("\n".join([*sorted(self._imports), *on_device, *self._definitions, *ending]))) + "\n"
        )

    def name_of(self, value: Any) -> str:
        if inspect.ismodule(value) and not is_users_object(value):
            self._imports.add(
                f"import {value.__name__}" if value.__name__.partition(".")[0] != "pypto" else "import pypto"
            )
            return value.__name__
        function = getattr(value, "_original_func", value)
        if id(value) not in self._names and inspect.isfunction(function) and definition_of(function):
            name = function.__name__.strip("<>") + "_" * (function.__name__ == "<lambda>")
            while name in self._names.values():
                name += "_"
            self._names[id(value)] = name
            copied = self._copy(function, name, {})
            copied.decorator_list = [_parsed("pypto.frontend.function")] if function is not value else []
            self._definitions.append(ast.unparse(copied))
        return self._names.get(id(value)) or self._library_name(value)

    def _library_name(self, value: Any) -> str:
        name, home = getattr(value, "__name__", ""), getattr(value, "__module__", None) or ""
        for module in filter(None, map(sys.modules.get, (home.partition(".")[0], home))):
            if getattr(module, name, None) is value and not is_users_object(module):
                return name if module is builtins else f"{self.name_of(module)}.{name}"
        raise UnwritableError(name or f"a value of type {type(value).__name__}")

    def _annotation(self, declared: Any) -> str:
        shape = getattr(declared, "status_shape", None) or declared.shape
        lengths = [
            length if type(length) is int or hasattr(length, "name") or length is ... else -1 for length in shape
        ]
        written = [literal(lengths, self.name_of).replace("-1", "pypto.DYNAMIC")]
        if getattr(declared, "explicit_dtype", getattr(declared, "status_dtype", True)) is not None:
            written.append(literal(declared.dtype, self.name_of))
        if declared.format.name.endswith("NZ"):
            written.append(f"format={literal(declared.format, self.name_of)}")
        return f"pypto.Tensor({', '.join(written)})"

    def _copy(self, function: Any, name: str, captured: dict[str, Any]) -> Any:
        """With a literal, or the name of another copy, for all that it reads from outside."""
        definition = definition_of(function)
        if definition is None:
            raise UnwritableError(f"{name}, whose source is not at hand")
        cells = zip(function.__code__.co_freevars, function.__closure__ or ())
        scope = {**captured, **function.__globals__, **{word: cell.cell_contents for word, cell in cells}}
        node: Any = copy.deepcopy(definition.node)
        if isinstance(node, ast.Lambda):
            node = ast.parse(f"def _({ast.unparse(node.args)}): return {ast.unparse(node.body)}").body[0]
        node.name, node.decorator_list = name, []
        is_parsed_by_pypto = any(
            "function" in ast.unparse(each) for each in getattr(definition.node, "decorator_list", ())
        )
        if not is_parsed_by_pypto:
            for parameter in parameters_of(node):
                parameter.annotation = None
        node.args.defaults = [_parsed(literal(value, self.name_of)) for value in function.__defaults__ or ()]
        node.body = node.body[ast.get_docstring(node) is not None :] or [ast.Pass()]
        own = {*bindings_in(node), *(given.arg for given in ast.walk(node) if isinstance(given, ast.arg))}
        own |= {each.id for each in ast.walk(node) if isinstance(each, ast.Name) and isinstance(each.ctx, ast.Store)}
        return _Inliner({word: value for word, value in scope.items() if word not in own}, self).visit(node)


class _Inliner(ast.NodeTransformer):
    def __init__(self, scope: dict[str, Any], script: _Script) -> None:
        self._scope, self._script = scope, script

    def generic_visit(self, node: ast.AST) -> ast.AST:
        try:
            value = self._value_of(node)
        except (LookupError, AttributeError, TypeError):
            return super().generic_visit(node)
        return _parsed(literal(value, self._script.name_of))

    def _value_of(self, node: ast.AST) -> Any:
        """Follows names, and the attributes and items of the user's own objects."""
        if isinstance(node, ast.Name):
            return self._scope[node.id]
        if isinstance(node, ast.Attribute) and is_users_object(holder := self._value_of(node.value)):
            return getattr(holder, node.attr)
        if isinstance(node, ast.Subscript) and isinstance(holder := self._value_of(node.value), (dict, list, tuple)):
            key: Any = node.slice.value if isinstance(node.slice, ast.Constant) else self._value_of(node.slice)
            return holder[key]
        raise LookupError


def _parsed(expression: str) -> ast.expr:
    return ast.parse(expression, mode="eval").body
