"""The state of dc22, a map that cards change, and the functions that its published rules use."""

from dataclasses import dataclass, field
from typing import Any, Literal

from . import _json, _state
from ._values import Box, Cell, Pixel, as_action

__all__ = ["Band", "Board", "Bridge", "Card", "Claw", "Hub", "Icon", "Pad", "Plate", "Rod", "Socket", "State"]
__all__ += ["clicked", "is_big", "is_open", "landing", "target", "transposed_arms"]

_CELL = 2  # pixels along its side
_CLOSED = 4  # a band's last notch
_NARROW_ROWS = 3  # at the top of a hat or a step, which fill only these columns of the card's box:
_NARROW_COLUMNS = {"hat": range(3, 10), "step": range(4)}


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

    def _cell_box(self, cell: Cell) -> Box:
        return Box(_CELL * cell.row, _CELL * cell.col, _CELL, _CELL)


def is_open(state: State, cell: Cell) -> bool:
    """Whether a cell can be stood on. The player's own always can, though one screen may not show it."""
    return cell in state.open or cell == state.me


def target(state: State, action: object) -> Cell | None:
    """The cell that a key points at, open or not. None for any other action."""
    facing = as_action(action).facing
    return state.me + facing if state.me and facing else None


def landing(state: State, action: object) -> Cell | None:
    """The cell that a key takes the player to. None if it is not open, or the action is no key."""
    cell = target(state, action)
    return cell if cell in state.open else None


def clicked(state: State, action: object) -> Card | None:
    """The card that has a coloured pixel under a click."""
    click = as_action(action)
    if click.x is None or click.y is None:
        return None
    for card in state.cards:
        y, x = click.y - card.box.y, click.x - card.box.x
        narrow = _NARROW_COLUMNS.get(card.kind) if y < _NARROW_ROWS else None
        if 0 <= y < card.box.height and x in (narrow or range(card.box.width)):
            return card
    return None


def is_big(card: Card | None) -> bool:
    """Whether it is a hat, a step or a block: the cards that work bridges, hubs, bars and bands."""
    return card is not None and card.kind in ("hat", "step", "block")


def transposed_arms(hub: Hub) -> frozenset[Cell]:
    """A hub's arms once it has turned: they are mirrored along the diagonal of its block."""
    row, col = hub.cell
    return frozenset(Cell(row + arm.col - col, col + arm.row - row) for arm in hub.arms)
