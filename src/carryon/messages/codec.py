"""Turns a message dataclass into one Arrow array of bytes, and back.

A field is a bool, int, float, str, `Literal` of strings, another message, a `tuple[X, ...]` of any of
these, or an array annotated with `Tensor`. The bytes are the length of a header, the header in MessagePack,
and the arrays' values, which are decoded as read-only views. An Arrow struct costs three times as much to
deliver, as dora converts it field by field at each end.
"""

import dataclasses
import operator
import zlib
from collections.abc import Callable
from functools import cache, lru_cache
from typing import Annotated, Any, Literal, NamedTuple, TypeVar, get_args, get_origin, get_type_hints

import msgpack
import numpy as np
import pyarrow as pa

from carryon.messages.base import Tensor

Message = TypeVar("Message")

_ALIGNMENT = 8
_SCALARS: dict[type, Callable[[Any], Any]] = {bool: bool, int: operator.index, float: float, str: str.__str__}


class _Values(list[Any]):
    """The buffers that follow the header."""

    size = 0

    def add(self, array: Any) -> int:
        """Returns where the array starts."""
        start, padding = self.size, -array.nbytes % _ALIGNMENT
        self += array, bytes(padding)
        self.size += array.nbytes + padding
        return start


class _Field(NamedTuple):
    schema: str
    encode: Callable[[Any, _Values], Any]
    """Gives the field's entry in the header."""
    decode: Callable[[Any, memoryview], Any]


def encode(message: object) -> pa.Array:
    kind: type = type(message)
    values = _Values()
    header = msgpack.packb((_fingerprint(kind), _field(kind).encode(message, values)))
    length = len(header).to_bytes(_ALIGNMENT, "little")
    content = b"".join([length, header, bytes(-len(header) % _ALIGNMENT), *values])
    return pa.Array.from_buffers(pa.uint8(), len(content), [None, pa.py_buffer(content)])


def decode(kind: type[Message], array: pa.Array) -> Message:
    hint: type = kind
    if array.type != pa.uint8():
        raise ValueError(f"Expected a {kind.__name__} as bytes, but got {array.type}.")
    content = memoryview(array.buffers()[1]).toreadonly()[array.offset :]
    end = _ALIGNMENT + int.from_bytes(content[:_ALIGNMENT], "little")
    fingerprint, entry = msgpack.unpackb(content[_ALIGNMENT:end], use_list=False)
    if fingerprint != _fingerprint(hint):
        raise ValueError(f"Expected a {_fingerprint(hint)}, but got a {fingerprint}.")
    message: Message = _field(hint).decode(entry, content[end + -end % _ALIGNMENT :])
    return message


@cache
def _fingerprint(kind: type) -> str:
    """Tells a message from another, and from another version's."""
    return f"{kind.__name__} {zlib.crc32(_field(kind).schema.encode()):08x}"


@cache
def _field(hint: Any) -> _Field:
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is Annotated:
        return _tensor_field(arguments[1])
    if origin is tuple:
        item = _field(arguments[0])
        return _Field(
            f"[{item.schema}]",
            lambda items, values: [item.encode(each, values) for each in items],
            lambda entries, values: tuple(item.decode(entry, values) for entry in entries),
        )
    if dataclasses.is_dataclass(hint):
        return _message_field(hint)
    scalar = str if origin is Literal else hint
    convert = _SCALARS[scalar]
    return _Field(scalar.__name__, lambda value, _: convert(value), lambda entry, _: entry)


def _message_field(kind: Any) -> _Field:
    hints = get_type_hints(kind, include_extras=True)
    fields = [(field.name, *_field(hints[field.name])) for field in dataclasses.fields(kind)]

    def encode_message(message: Any, values: _Values) -> list[Any]:
        return [write(getattr(message, name), values) for name, _, write, _ in fields]

    def decode_message(entries: tuple[Any, ...], values: memoryview) -> Any:
        pairs = zip(fields, entries, strict=True)
        return kind(**{name: read(entry, values) for (name, _, _, read), entry in pairs})

    return _Field(str([field[:2] for field in fields]), encode_message, decode_message)


def _tensor_field(tensor: Tensor) -> _Field:
    dtype = np.dtype(tensor.dtype)

    @lru_cache(maxsize=1024)
    def checked(shape: tuple[int, ...]) -> tuple[int, ...]:
        if len(shape) != len(tensor.shape) or any(
            expected not in (-1, size) for expected, size in zip(tensor.shape, shape, strict=True)
        ):
            raise ValueError(f"Expected an array of shape {tensor.shape}, but got {shape}.")
        return shape

    def encode_tensor(value: Any, values: _Values) -> Any:
        array = np.ascontiguousarray(value, dtype)
        return checked(array.shape), values.add(array)

    return _Field(
        f"{dtype.str}{tensor.shape}",
        encode_tensor,
        lambda entry, values: np.ndarray(checked(entry[0]), dtype, values, entry[1]),
    )
