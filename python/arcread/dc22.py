"""The state of dc22, a map that cards change."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Any, Literal

from . import _state
from ._values import Box, Cell, Pixel

__all__ = ["Band", "Board", "Bridge", "Card", "Claw", "Hub", "Icon", "Pad", "Plate", "Rod", "Socket", "State"]


@dataclass(frozen=True)
class Pad:
    """A teleport pad. `pair` is 0-3; `phase` is only how it is drawn."""

    cell: Cell
    pair: int
    phase: int | None = field(default=0, compare=False)


@dataclass(frozen=True)
class Bridge:
    """One cell of a bridge."""

    cell: Cell
    color: int
    solid: bool


@dataclass(frozen=True)
class Hub:
    """`cell` is the top left of its block."""

    cell: Cell
    color: int
    arms: frozenset[Cell]


@dataclass(frozen=True)
class Band:
    """`cell` is the left of its slot; `notch` runs from 0, drawn in, to 4, closed."""

    cell: Cell
    notch: int


@dataclass(frozen=True)
class Icon:
    """Something to pick up. `color` is -1 for the four-colour one."""

    cells: frozenset[Cell]
    color: int


@dataclass(frozen=True)
class Card:
    """Something to click, on its coloured pixels."""

    box: Box
    color: int
    kind: Literal["hat", "step", "block", "arrow", "grip", "cycle"]


@dataclass(frozen=True)
class Socket:
    """An arrow's place on the panel."""

    box: Box
    color: int


@dataclass(frozen=True)
class Plate:
    """While the player stands on it, the arrow of its colour is on the panel."""

    cell: Cell
    color: int


@dataclass(frozen=True)
class Claw:
    """`at` is the top left of its 8x8 box."""

    at: Pixel
    kind: Literal["claw", "frame"]
    closed: bool


@dataclass(frozen=True)
class Rod:
    """`at` is the top left of its 12x6 box."""

    at: Pixel


@dataclass(frozen=True)
class Board:
    pass


@dataclass(frozen=True, eq=False)
class State(_state.State, game="dc22", player_field="me"):
    """One screen of dc22. The fields after `rod` serve drawing, and another parser's state may lack them."""

    me: Cell | None
    goal: Cell | None
    open: frozenset[Cell]
    pads: tuple[Pad, ...]
    bridges: tuple[Bridge, ...]
    hubs: tuple[Hub, ...]
    bars: frozenset[Cell]
    bands: tuple[Band, ...]
    icons: tuple[Icon, ...]
    cards: tuple[Card, ...]
    plates: tuple[Plate, ...]
    claw: Claw | None
    rod: Rod | None
    margin: int | None = field(repr=False)
    divider: int | None = field(repr=False)
    floor: tuple[Box, ...] | None = field(repr=False)
    rail: tuple[Box, ...] | None = field(repr=False)
    bars_at_end: frozenset[Cell] | None = field(repr=False)
    sockets: tuple[Socket, ...] | None = field(repr=False)
    outlined: bool | None = field(repr=False)
    fallen: Cell | None = field(repr=False)

    def _covered(self, hidden: dict[str, Any]) -> Hashable:
        return None

    def _board(self, hidden: dict[str, Any]) -> Board:
        return Board()
