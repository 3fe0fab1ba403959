"""Bytes-like objects and NumPy arrays."""

from typing import Any

import numpy as np

from cipherlab.crypt.arrays.base import NUMERIC, Kind
from cipherlab.crypt.message import Flat
from cipherlab.errors import InputError


class Buffers(Kind):
    def flatten(self, data: Any, field: str) -> Flat:
        view = memoryview(data)
        return np.frombuffer(view if view.c_contiguous else view.tobytes(), np.uint8)

    def is_writable(self, out: Any) -> bool:
        view = memoryview(out)
        return view.c_contiguous and not view.readonly

    def wrap(self, flat: Flat) -> Any:
        return flat.data

    def result(self, flat: Flat, data: Any, keep_shape: bool) -> Any:
        return bytearray(flat.data) if isinstance(data, bytearray) else flat.tobytes()


class NumpyArrays(Kind):
    def flatten(self, data: Any, field: str) -> Flat:
        if data.dtype.hasobject:
            raise InputError(field, "holds references to objects, not bytes")
        return np.ascontiguousarray(data).reshape(-1).view(np.uint8)

    def is_writable(self, out: Any) -> bool:
        return bool(out.flags.c_contiguous and out.flags.writeable)

    def result(self, flat: Flat, data: Any, keep_shape: bool) -> Any:
        if keep_shape and data.dtype.kind in NUMERIC:
            return flat.view(data.dtype).reshape(data.shape)
        return flat
