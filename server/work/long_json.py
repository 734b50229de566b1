"""JSON for a value that may be huge. One call of the encoder cannot be suspended, so this makes many small ones."""

import sys
from collections.abc import Callable
from functools import cache
from typing import Any

from msgspec import Raw, Struct
from msgspec.json import encode
from msgspec.structs import astuple, replace

_holds_values: Callable[[type], bool] = cache(lambda kind: issubclass(kind, Struct | tuple | list | dict))


class TooLong(Exception):
    pass


def encode_in_parts(value: object, most_bytes: int = sys.maxsize) -> bytes:
    """The same bytes as `encode` gives. A value can share its parts, so its JSON may be far larger than it is."""
    text = encode(_with_parts_encoded(value, most_bytes))
    if len(text) > most_bytes:
        raise TooLong
    return text


def _with_parts_encoded(value: Any, most_bytes: int) -> Any:
    if isinstance(value, Struct):
        fields = astuple(value)
        # Most events and objects are flat, and this finds that out with no call of Python's for each field.
        if not any(map(_holds_values, map(type, filter(None, fields)))):
            return value
        named = zip(value.__struct_fields__, fields, strict=True)
        changed = {name: _with_parts_encoded(field, most_bytes) for name, field in named if field and _has_parts(field)}
        return replace(value, **changed) if changed else value
    if not _has_parts(value):
        return value
    parts, size = [], 0
    for item in value.values() if isinstance(value, dict) else value:
        parts.append(part := Raw(encode(_with_parts_encoded(item, most_bytes))))
        if (size := size + len(part)) > most_bytes:
            raise TooLong
    return dict(zip(value, parts, strict=True)) if isinstance(value, dict) else parts


def _has_parts(value: Any) -> bool:
    """A list of numbers or of texts is left whole, as none has more items than a game has objects."""
    if not _holds_values(type(value)):
        return False
    if isinstance(value, Struct):
        return True
    return _holds_values(type(next(iter(value.values() if isinstance(value, dict) else value), None)))
