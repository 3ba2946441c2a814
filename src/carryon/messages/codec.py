"""Turns a message dataclass into an Arrow struct array of one row, and back.

A field is a bool, int, float, str, `Literal` of strings, another message, a `tuple[X, ...]` of any of
these, or an array annotated with `Tensor`. Decoded arrays are read-only.
"""

import dataclasses
import operator
from collections.abc import Callable
from functools import cache, lru_cache
from itertools import pairwise
from typing import Annotated, Any, Literal, NamedTuple, TypeVar, get_args, get_origin, get_type_hints

import numpy as np
import pyarrow as pa

from carryon.messages.base import Tensor

Message = TypeVar("Message")

_SCALARS: dict[type, tuple[pa.DataType, Callable[[Any], Any]]] = {
    bool: (pa.bool_(), bool),
    int: (pa.int64(), operator.index),
    float: (pa.float64(), float),
    str: (pa.string(), str.__str__),
}


class _Codec(NamedTuple):
    """Built once for each type, since a step of the graph has some forty messages to convert."""

    type: pa.DataType
    encode: Callable[[Any], Any]
    """Gives one value in the form that `pa.array` takes."""
    restore: Callable[[Any], Any]
    """Gives one value from the form that `to_pylist` gives."""
    view: Callable[[pa.Array], list[Any]] | None = None
    """For a type that holds a large array: gives all the values of a column, without copying that."""

    def decode(self, column: pa.Array) -> list[Any]:
        return self.view(column) if self.view else list(map(self.restore, column.to_pylist()))


def arrow_type(hint: Any) -> pa.DataType:
    return _codec(hint).type


def encode(message: object) -> pa.StructArray:
    kind: type = type(message)
    codec = _codec(kind)
    return pa.array([codec.encode(message)], codec.type, from_pandas=False)


def decode(kind: type[Message], array: pa.Array, exact: bool = True) -> Message:
    """Unless `exact`, fields that the array lacks get their defaults, and unknown ones are ignored."""
    hint: type = kind
    codec = _codec(hint)
    if len(array) != 1 or (exact and array.type != codec.type):
        raise ValueError(f"Expected a {kind.__name__}, but got {len(array)} rows of {array.type}.")
    message: Message = codec.decode(array)[0]
    return message


@cache
def _codec(hint: Any) -> _Codec:
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is Annotated:
        return _tensor_codec(arguments[1])
    if origin is tuple:
        item = _codec(arguments[0])
        return _Codec(
            pa.list_(item.type),
            lambda items: [item.encode(each) for each in items],
            lambda items: tuple(map(item.restore, items)),
            item.view and (lambda column: list(map(tuple, _split(column, item.decode(column.values))))),
        )
    if dataclasses.is_dataclass(hint):
        return _message_codec(hint)
    return _Codec(*_SCALARS[str if origin is Literal else hint], _not_null)


def _not_null(value: Any) -> Any:
    if value is None:
        raise ValueError("A message has a null field.")
    return value


def _split(column: pa.ListArray, values: Any) -> list[Any]:
    return [values[start:end] for start, end in pairwise(column.offsets.to_pylist())]


def _message_codec(kind: Any) -> _Codec:
    hints = get_type_hints(kind, include_extras=True)
    codecs = {field.name: _codec(hints[field.name]) for field in dataclasses.fields(kind)}
    struct = pa.struct({name: codec.type for name, codec in codecs.items()})

    def encode_message(message: Any) -> tuple[Any, ...]:
        return tuple([codec.encode(getattr(message, name)) for name, codec in codecs.items()])

    def restore_message(row: dict[str, Any]) -> Any:
        return kind(**{name: codecs[name].restore(value) for name, value in row.items() if name in codecs})

    def view_messages(column: pa.StructArray) -> list[Any]:
        found = zip(column.type.names, column.flatten(), strict=True)
        fields = {name: codecs[name].decode(child) for name, child in found if name in codecs}
        return [kind(**{name: values[row] for name, values in fields.items()}) for row in range(len(column))]

    large = any(codec.view for codec in codecs.values())
    return _Codec(struct, encode_message, restore_message, view_messages if large else None)


def _tensor_codec(tensor: Tensor) -> _Codec:
    """A flat list in row-major order. It comes with its shape where its length cannot tell that."""
    flat = pa.list_(pa.from_numpy_dtype(tensor.dtype))
    sizes = tuple(-1 if isinstance(size, str) else size for size in tensor.shape)

    @lru_cache(maxsize=1024)
    def checked(shape: tuple[int, ...]) -> tuple[int, ...]:
        if len(shape) != len(sizes) or any(a not in (-1, b) for a, b in zip(sizes, shape, strict=True)):
            raise ValueError(f"Expected an array of shape {tensor.shape}, but got {shape}.")
        return shape

    def encode_flat(value: Any) -> Any:
        checked(np.shape(value))
        return np.asarray(value, tensor.dtype).ravel()

    def restore(values: list[Any], shape: tuple[int, ...] = sizes) -> Any:
        array = np.array(values, tensor.dtype).reshape(shape)
        array.flags.writeable = False
        return array

    def view_flat(column: pa.ListArray) -> list[Any]:
        return [each.reshape(sizes) for each in _split(column, column.values.to_numpy())]

    def view_shaped(column: pa.StructArray) -> list[Any]:
        values, shapes = column.flatten()
        pairs = zip(_split(values, values.values.to_numpy()), shapes.to_pylist(), strict=True)
        return [array.reshape(checked(tuple(shape))) for array, shape in pairs]

    if sizes.count(-1) < 2:
        return _Codec(flat, encode_flat, restore, view_flat if tensor.large else None)
    return _Codec(
        pa.struct({"data": flat, "shape": pa.list_(pa.int32())}),
        lambda value: (encode_flat(value), np.shape(value)),
        lambda row: restore(row["data"], checked(tuple(row["shape"]))),
        view_shaped if tensor.large else None,
    )
