"""The C++ side of the stand-in."""

import enum
import itertools

DataType = enum.Enum("DataType", "DT_FP16 DT_FP32")
Format = enum.Enum("Format", "TILEOP_ND")
_ids = itertools.count()


class SymbolicScalar:
    pass


class Tensor:
    def __init__(self, shape, dtype):
        number = next(_ids)
        self.GetShape = lambda: shape
        self.GetDataType = lambda: dtype
        self.Format = lambda: Format.TILEOP_ND
        self.IsEmpty = lambda: False
        self.Id = lambda: number
