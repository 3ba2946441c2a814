"""Turns message dataclasses into one-row Arrow structs and back.

A field is a bool, int, float, str, `Literal` of strings, another message, a `tuple[X, ...]` of any of
these, or an array annotated with `Tensor`. Arrays are decoded as read-only views of the Arrow buffer.
"""

import dataclasses
from collections.abc import Callable
from functools import cache, lru_cache
from typing import Annotated, Any, Literal, NamedTuple, TypeVar, get_args, get_origin, get_type_hints

import numpy as np
import pyarrow as pa

from carryon.messages.base import Tensor

Message = TypeVar("Message")

_SCALARS = {bool: pa.bool_(), int: pa.int64(), float: pa.float64(), str: pa.string()}
_SHAPE = pa.list_(pa.int32())


class _Column(NamedTuple):
    type: pa.DataType
    encode: Callable[[Any], pa.Array]
    decode: Callable[[pa.Array], Any]


def encode(message: object) -> pa.Array:
    kind: type = type(message)
    return _column(kind).encode(message)


def decode(kind: type[Message], array: pa.Array) -> Message:
    hint: type = kind
    column = _column(hint)
    if array.type != column.type:
        raise ValueError(f"Expected a {kind.__name__} ({column.type}), but got {array.type}.")
    message: Message = column.decode(array)
    return message


@cache
def _column(hint: Any) -> _Column:
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is Annotated:
        return _tensor_column(arguments[1])
    if origin is tuple:
        return _tuple_column(_column(arguments[0]))
    if dataclasses.is_dataclass(hint):
        return _struct_column(hint)
    arrow_type = pa.string() if origin is Literal else _SCALARS[hint]
    # Most fields keep their value from step to step, and Arrow's arrays are immutable.
    encode_scalar = lru_cache(maxsize=64)(lambda value: pa.array([value], arrow_type))
    return _Column(arrow_type, encode_scalar, lambda array: array.to_pylist()[0])


def _struct_column(kind: Any) -> _Column:
    hints = get_type_hints(kind, include_extras=True)
    columns = {field.name: _column(hints[field.name]) for field in dataclasses.fields(kind)}
    arrow_type = pa.struct([(name, column.type) for name, column in columns.items()])

    def encode_struct(message: Any) -> pa.Array:
        children = [column.encode(getattr(message, name)) for name, column in columns.items()]
        return pa.StructArray.from_arrays(children, type=arrow_type)

    def decode_struct(array: pa.Array) -> Any:
        return kind(
            **{name: column.decode(array.field(i)) for i, (name, column) in enumerate(columns.items())}
        )

    return _Column(arrow_type, encode_struct, decode_struct)


@lru_cache(maxsize=256)
def _offsets(length: int) -> pa.Array:
    return pa.array([0, length], pa.int32())


def _as_row(values: pa.Array) -> pa.Array:
    return pa.ListArray.from_arrays(_offsets(len(values)), values)


def _tuple_column(item: _Column) -> _Column:
    def encode_items(items: tuple[Any, ...]) -> pa.Array:
        return _as_row(
            pa.concat_arrays([item.encode(i) for i in items]) if items else pa.array([], item.type)
        )

    def decode_items(array: pa.Array) -> tuple[Any, ...]:
        values = array[0].values
        return tuple(item.decode(values.slice(i, 1)) for i in range(len(values)))

    return _Column(pa.list_(item.type), encode_items, decode_items)


def _tensor_column(tensor: Tensor) -> _Column:
    flat_type = pa.list_(pa.from_numpy_dtype(tensor.dtype))

    def encode_flat(value: Any) -> pa.Array:
        array = np.ascontiguousarray(value, tensor.dtype)
        if array.ndim != len(tensor.shape) or any(
            expected not in (-1, size) for expected, size in zip(tensor.shape, array.shape, strict=True)
        ):
            raise ValueError(f"Expected an array of shape {tensor.shape}, but got {array.shape}.")
        return _as_row(pa.array(array.reshape(-1)))

    def decode_flat(array: pa.Array, shape: tuple[int, ...] = tensor.shape) -> Any:
        return array[0].values.to_numpy(zero_copy_only=True).reshape(shape)

    if tensor.shape.count(-1) <= 1:
        return _Column(flat_type, encode_flat, decode_flat)
    # The length of the values settles only one free dimension.
    shaped = pa.struct([("shape", _SHAPE), ("values", flat_type)])
    return _Column(
        shaped,
        lambda value: pa.StructArray.from_arrays(
            [pa.array([value.shape], _SHAPE), encode_flat(value)], type=shaped
        ),
        lambda array: decode_flat(array.field(1), array.field(0)[0].as_py()),
    )
