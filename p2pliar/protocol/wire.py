"""Frozen dataclasses to msgpack arrays and back, with one canonical encoding for each value."""

from collections.abc import Callable
from dataclasses import fields, is_dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Any, TypeAlias, TypeVar, Union, cast, get_args, get_origin, get_type_hints

import msgpack

MAX_ARRAY = 1024
OPTIONAL = {"optional": True}
"""Metadata for a last field that is left out while it is empty, so that the older shape stays."""
_PLAIN = (int, bool, bytes, str, NoneType)
T = TypeVar("T")
Reader: TypeAlias = Callable[[object], object]


class Malformed(ValueError):
    """Bytes from outside are not the value that they should be."""


def pack(value: object) -> bytes:
    return msgpack.packb(value, default=_field_values)


def unpack(data: bytes) -> object:
    try:
        value: object = msgpack.unpackb(
            data, use_list=False, max_array_len=MAX_ARRAY, max_map_len=0, max_ext_len=0
        )
    except (ValueError, msgpack.UnpackException) as error:
        raise Malformed("it is not msgpack within the limits") from error
    return value


def encode(instance: object) -> bytes:
    return pack(instance)


def decode(shape: type[T], data: bytes) -> T:
    value = unpack(data)
    instance = _reader(cast(Any, shape))(value)
    if pack(value) != data:
        raise Malformed("it is not in the shortest encoding")
    return cast(T, instance)


def _field_values(instance: Any) -> list[object]:
    shape = cast(Any, type(instance))
    values = [getattr(instance, name) for name in _field_names(shape)]
    return values[:-1] if _ends_optionally(shape) and not values[-1] else values


@cache
def _ends_optionally(shape: Any) -> bool:
    return any(field.metadata == OPTIONAL for field in fields(shape)[-1:])


@cache
def _field_names(shape: Any) -> tuple[str, ...]:
    return tuple(field.name for field in fields(shape))


@cache
def _reader(shape: Any) -> Reader:
    if shape in _PLAIN:
        return lambda value: _exactly(shape, value)
    if get_origin(shape) is tuple:
        item = _reader(get_args(shape)[0])
        return lambda value: tuple(map(item, _exactly(tuple, value)))
    if get_origin(shape) in (UnionType, Union):
        readers = [_reader(option) for option in get_args(shape)]
        return lambda value: _first_fit(readers, value)
    if is_dataclass(shape):
        return _instance_reader(shape)
    raise TypeError(f"{shape} has no wire form")


def _instance_reader(shape: Any) -> Reader:
    hints = get_type_hints(shape)
    kinds = [hints[name] for name in _field_names(shape)]
    readers = [_reader(kind) for kind in kinds]
    optional = _ends_optionally(shape)
    flat = not optional and all(kind in _PLAIN for kind in kinds)
    empty = fields(shape)[-1].default if optional else None

    def read(value: object) -> object:
        values = _exactly(tuple, value)
        if flat and list(map(type, values)) == kinds:
            return shape(*values)
        if optional and len(values) == len(readers) - 1:
            values = (*values, empty)
        elif optional and values[-1:] == (empty,):
            raise Malformed("it is not in the shortest encoding")
        if len(values) != len(readers):
            raise Malformed("it has the wrong number of fields")
        return shape(*(read_field(field) for read_field, field in zip(readers, values, strict=True)))

    return read


def _exactly(kind: type[T], value: object) -> T:
    if type(value) is not kind:
        raise Malformed(f"a field should be {kind.__name__}")
    return value


def _first_fit(readers: list[Reader], value: object) -> object:
    for read in readers:
        try:
            return read(value)
        except Malformed:
            continue
    raise Malformed("a field has the wrong type")
