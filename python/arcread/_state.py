"""What the games' states share. A state wraps the library's own, and makes each field when it is first used."""

import json
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Literal

from . import _c, _json
from ._c import lib
from ._errors import warn
from ._values import Cell

Outcome = Literal["unknown", "continues", "cleared", "lost"]

_NOTEBOOK_SCALE = 6
_CLASSES: dict[bytes, type["State"]] = {}


@dataclass(frozen=True, eq=False)
class State:
    """The objects on one screen and, once tracked or stepped, what that screen hides.

    Two states are equal when they are the same position: the same things in the same places, covered or not.
    The budget (`hud`) is left out, so a search knows a position when it comes back to it.
    """

    game: str
    hud: int

    _player_field: ClassVar[str]

    def __init_subclass__(cls, *, game: str, player_field: str) -> None:
        cls._player_field = player_field
        _CLASSES[game.encode()] = cls

    @staticmethod
    def from_json(text: str | bytes) -> "State":
        """From a bare state's JSON, or a reading's."""
        return adopt(_parse(text.encode() if isinstance(text, str) else text))

    def to_json(self) -> str:
        """The `state` of `arcread parse`."""
        return self._text.decode()

    @property
    def hidden(self) -> dict[str, Any] | None:
        """The `hidden` of `arcread parse --track`; None unless the state was tracked or stepped."""
        hidden: dict[str, Any] | None = json.loads(_c.output(lib.arcread_state_hidden_to_json, self._handle))
        return hidden

    @property
    def outcome(self) -> Outcome | None:
        """How the action went, for a state that `step` made; otherwise None."""
        return self.__dict__.get("outcome")

    @staticmethod
    def _uncovered(shown: dict[str, Any], hidden: dict[str, Any]) -> dict[str, Any]:
        """What `hidden` adds to the position. Where nothing is covered, it only repeats keys of `shown`."""
        raise NotImplementedError

    def _board(self, hidden: dict[str, Any]) -> object:
        """What holds all through the level, for `ctx["board"]`."""
        raise NotImplementedError

    @cached_property
    def _handle(self) -> _c.Handle:
        """Computed only for a state that was made from its fields."""
        return _parse(json.dumps(self, default=_json.encode).encode())

    @cached_property
    def _text(self) -> bytes:
        return _c.output(lib.arcread_state_to_json, self._handle)

    @cached_property
    def _tree(self) -> Any:
        return json.loads(self._text)

    @cached_property
    def _position(self) -> str:
        # Not from `_tree`, which would stay behind in each state of a search.
        shown, hidden = json.loads(_c.output(lib.arcread_state_to_json, self._handle)), self.hidden
        whole = {**shown, **(self._uncovered(shown, hidden) if hidden else {}), "hud": None}
        return json.dumps(whole, separators=(",", ":"))

    def _pixels(self) -> bytes:
        grid = _c.new_grid()
        _c.call(lib.arcread_state_draw, self._handle, grid)
        return grid.raw

    def _repr_png_(self) -> bytes:
        return _c.output(lib.arcread_grid_to_png, self._pixels(), None, _NOTEBOOK_SCALE)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, State):
            return NotImplemented
        return self._position == other._position

    def __hash__(self) -> int:
        return hash(self._position)

    def __copy__(self) -> "State":
        return self

    def __deepcopy__(self, memo: object) -> "State":
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        if self != State.from_json(self._text):
            warn("a pickled state keeps what shows, and loses what is covered")
        return State.from_json, (self._text,), {"outcome": self.outcome}

    if not TYPE_CHECKING:  # so that a type checker still finds a misspelt field

        def __getattr__(self, name: str) -> Any:
            decode = _json.field_decoders(type(self)).get(name)
            if decode is None:
                raise AttributeError(f"{type(self).__name__} has no field {name!r}", name=name, obj=self)
            return self.__dict__.setdefault(name, decode(self._tree.get(name)))


def _parse(text: bytes) -> _c.Handle:
    handle = _c.new_state()
    _c.call(lib.arcread_state_from_json, handle, text, len(text))
    return handle


def adopt(handle: _c.Handle, **known: object) -> State:
    """A state that takes over a handle."""
    cls = _CLASSES[lib.arcread_state_game(handle)]
    state, cell = object.__new__(cls), _c.Cell()
    known[cls._player_field] = Cell(cell.row, cell.col) if lib.arcread_state_player(handle, cell) else None
    state.__dict__.update(known, _handle=handle)
    return state


def state_at(pointer: int | None) -> State | None:
    """A state of its own, from one that belongs to a reading or a tracker."""
    if not pointer:
        return None
    handle = _c.new_state()
    lib.arcread_state_copy(handle, pointer)
    return adopt(handle)
