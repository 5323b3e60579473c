"""The state of dc22, a map that cards change."""

from dataclasses import dataclass, field
from typing import Any, Literal

from . import _json, _state
from ._values import Box, Cell, Pixel

__all__ = ["Band", "Board", "Bridge", "Card", "Claw", "Hub", "Icon", "Pad", "Plate", "Rod", "Socket", "State"]

_CLOSED = 4  # a band's last notch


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
    """What holds all through a level, as far as the run has shown it."""

    goal: Cell | None
    bridges: tuple[Bridge, ...]
    hubs: tuple[Hub, ...]
    icons: tuple[Icon, ...]  # covered ones too
    tracks: tuple[tuple[int, int, int], ...]  # row, first column, last column; empty until all are known
    bands: tuple[tuple[int, int, bool], ...]  # row, column, and whether it moves against the first
    cyc_site: Cell | None  # the pad that the cycle card changes
    modeled: frozenset[Cell]  # the cells that the published rules account for
    unmodeled: frozenset[Cell]  # the cells that the claw, the rod or the carried hub has opened or shut


@dataclass(frozen=True, eq=False, repr=False)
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

    @staticmethod
    def _uncovered(shown: dict[str, Any], hidden: dict[str, Any]) -> dict[str, Any]:
        bands = zip(shown["bands"], hidden["rises"], strict=False)
        rises = [rise for band, rise in bands if 0 < band["notch"] < _CLOSED and rise is not None]
        facts = {"goal": hidden["goal"], "icons": hidden["icons"], "under": hidden["under"], "rises": rises or None}
        return {key: value for key, value in facts.items() if value is not None}

    def _board(self, hidden: dict[str, Any]) -> Board:
        board: Board = _json.decoder(Board)({**self._tree, **hidden, **hidden["board"]})
        return board
