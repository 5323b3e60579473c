"""Between JSON and frozen values, led by the dataclasses' type annotations."""

import dataclasses
import functools
import operator
from collections.abc import Callable
from types import NoneType
from typing import Any, get_args, get_origin, get_type_hints

Decoder = Callable[[Any], Any]


@functools.cache
def field_decoders(cls: Any) -> dict[str, Decoder]:
    hints = get_type_hints(cls)
    return {field.name: decoder(hints[field.name]) for field in dataclasses.fields(cls)}


def decoder(hint: Any) -> Decoder:
    """A function that makes a value of this type from its JSON."""
    origin, arguments = get_origin(hint), get_args(hint)
    if NoneType in arguments:
        present = decoder(arguments[0])
        return lambda value: None if value is None else present(value)
    if origin in (tuple, frozenset):
        item = decoder(arguments[0])
        return lambda values: origin(map(item, values))  # type: ignore[misc]
    if dataclasses.is_dataclass(hint):
        fields = field_decoders(hint).items()
        return lambda value: hint(**{name: decode(value.get(name)) for name, decode in fields})
    if hasattr(hint, "_fields"):
        return functools.partial(tuple.__new__, hint)
    return lambda value: value


def encode(value: Any) -> object:
    """For `json.dumps(default=...)`."""
    if dataclasses.is_dataclass(value):
        return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    return sorted(value) if isinstance(value, set | frozenset) else operator.index(value)
