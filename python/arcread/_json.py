"""Between JSON and frozen values, led by the dataclasses' type annotations."""

import dataclasses
import functools
import json
import operator
from collections.abc import Callable
from types import NoneType
from typing import Any, get_args, get_origin, get_type_hints

Decoder = Callable[[Any], Any]


class Record(dict[str, Any]):
    """A JSON object whose keys are attributes too."""

    def __getattr__(self, name: str) -> Any:
        try:
            return self[name]
        except KeyError:
            raise AttributeError(f"there is no {name!r} among {', '.join(self)}", name=name, obj=self) from None

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self]


class _Numbers(list[int]):
    """A cell or a box in a Record. It equals the tuple too, so `hidden.target == state.player` can be true."""

    def __eq__(self, other: object) -> bool:
        return list(self) == (list(other) if isinstance(other, tuple | list) else other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(tuple(self))


def as_records(value: Any) -> Any:
    """Parsed JSON, with a Record for each object."""
    if isinstance(value, dict):
        return Record({key: as_records(item) for key, item in value.items()})
    if isinstance(value, list):
        return _Numbers(value) if value and isinstance(value[0], int) else list(map(as_records, value))
    return value


def as_dict(text: str | bytes) -> dict[str, Any]:
    found: dict[str, Any] = json.loads(text)
    return found


@functools.cache
def field_decoders(cls: Any) -> dict[str, Decoder]:
    hints = get_type_hints(cls)
    return {field.name: decoder(hints[field.name]) for field in dataclasses.fields(cls)}


@functools.cache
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
    if hasattr(value, "tolist"):  # NumPy's arrays, numbers and truth values
        return value.tolist()
    return sorted(value) if isinstance(value, set | frozenset) else operator.index(value)


def field_of(value: Any, name: str) -> Any:
    """For the `__getattr__` of a frozen dataclass that makes each field from its `_tree` when it is first used."""
    decode = field_decoders(value.__class__).get(name)
    if decode is None:
        raise AttributeError(f"{type(value).__name__} has no field {name!r}", name=name, obj=value)
    return value.__dict__.setdefault(name, decode(value._tree.get(name)))
