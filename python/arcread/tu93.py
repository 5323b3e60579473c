"""The state of tu93, a maze with guards, and the functions that its published rules use."""

from dataclasses import dataclass, replace
from typing import Any, Literal

from . import _json, _state
from ._values import Box, Cell, Facing, Pixel, as_action

__all__ = [
    "Board",
    "Guard",
    "Lookalike",
    "State",
    "chaser_next",
    "first_step",
    "guards",
    "landing",
    "linked",
    "patrol_next",
    "stomped",
]

_COVERABLE = ("target", "lookalikes", "sentries", "patrols", "chasers")
_REVERSE: dict[Facing, Facing] = {"up": "down", "down": "up", "left": "right", "right": "left"}
_BLOCK, _PITCH = 3, 6  # pixels along the side of a cell, and from one cell to the next
_WAKING_DISTANCE = 2  # cells, in rows plus columns


@dataclass(frozen=True)
class Guard:
    """A sentry, a patrol or a chaser."""

    cell: Cell
    facing: Facing
    alert: bool


@dataclass(frozen=True)
class Lookalike:
    """A blue block that is not the player."""

    cell: Cell
    facing: Facing


@dataclass(frozen=True)
class Board:
    """What holds all through a level. `target` is known even while something covers it."""

    cells: frozenset[Cell]
    bridges: frozenset[tuple[Cell, Cell]]
    target: Cell | None


@dataclass(frozen=True, eq=False, repr=False)
class State(_state.State, game="tu93", player_field="player"):
    """One screen of tu93. A bridge is a pair of cells, the smaller first."""

    origin: Pixel
    cells: frozenset[Cell]
    bridges: frozenset[tuple[Cell, Cell]]
    target: Cell | None
    player: Cell | None
    facing: Facing | None
    lookalikes: tuple[Lookalike, ...]
    sentries: tuple[Guard, ...]
    patrols: tuple[Guard, ...]
    chasers: tuple[Guard, ...]

    @staticmethod
    def _uncovered(shown: dict[str, Any], hidden: dict[str, Any]) -> dict[str, Any]:
        return {key: hidden[key] for key in _COVERABLE}

    def _board(self, hidden: dict[str, Any]) -> Board:
        return Board(self.cells, self.bridges, hidden["target"] and Cell(*hidden["target"]))

    def _cell_box(self, cell: Cell) -> Box:
        return Box(self.origin.y + _PITCH * cell.row, self.origin.x + _PITCH * cell.col, _BLOCK, _BLOCK)


def linked(state: State, cell: Cell, facing: Facing) -> bool:
    """Whether a bridge leads that way from the cell."""
    ahead = Cell(*cell) + facing
    return (min(cell, ahead), max(cell, ahead)) in state.bridges


def landing(state: State, action: object) -> Cell | None:
    """The cell that a key takes the player to. None if no bridge leads that way, or the action is no key."""
    facing = as_action(action).facing
    return state.player + facing if state.player and facing and linked(state, state.player, facing) else None


def first_step(state: State, start: Cell, goal: Cell) -> Facing | None:
    """The first step of a shortest way over the bridges; of several, the first of up, down, left and right."""
    start, seen, frontier = Cell(*start), {Cell(*goal)}, {Cell(*goal)}
    while frontier and start not in seen:
        for facing in _REVERSE:
            if start + facing in frontier and linked(state, start, facing):
                return facing
        frontier = {cell + facing for cell in frontier for facing in _REVERSE if linked(state, cell, facing)} - seen
        seen |= frontier
    return None


def guards(state: State, kind: Literal["sentries", "patrols", "chasers"]) -> tuple[Guard, ...]:
    """The guards of one kind, with those that tracking knows to be covered."""
    hidden = state._hidden()
    return tuple(map(_json.decoder(Guard), hidden[kind]) if hidden else getattr(state, kind))


# These three follow the published model, with the faults that docs/published.md lists. `arcread.step` is exact.


def stomped(state: State, action: object, guard: Guard) -> bool:
    """Whether the player steps onto a sentry or a patrol from the side."""
    facing = as_action(action).facing
    return landing(state, action) == guard.cell and facing not in (guard.facing, _REVERSE[guard.facing])


def patrol_next(state: State, action: object, patrol: Guard) -> Guard:
    """A patrol after the action: if the player moves, it walks one cell, and turns round at a dead end."""
    if landing(state, action) is None:
        return patrol
    patrol = _walk(state, patrol)
    return patrol if linked(state, patrol.cell, patrol.facing) else replace(patrol, facing=_REVERSE[patrol.facing])


def chaser_next(state: State, action: object, chaser: Guard) -> Guard:
    """A chaser after the action: it wakes when the player comes near, then heads for the cell that the player left."""
    player = landing(state, action)
    if player is None or state.player is None:
        return chaser
    if chaser.alert:
        chaser = _walk(state, chaser)
    elif abs(chaser.cell.row - player.row) + abs(chaser.cell.col - player.col) > _WAKING_DISTANCE:
        return chaser
    return Guard(chaser.cell, first_step(state, chaser.cell, state.player) or chaser.facing, alert=True)


def _walk(state: State, guard: Guard) -> Guard:
    return replace(guard, cell=guard.cell + guard.facing) if linked(state, guard.cell, guard.facing) else guard
