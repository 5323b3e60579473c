"""The state of tu93, a maze with guards."""

from dataclasses import dataclass
from typing import Any

from . import _state
from ._values import Cell, Facing, Pixel

__all__ = ["Board", "Guard", "Lookalike", "State"]

_COVERABLE = ("target", "lookalikes", "sentries", "patrols", "chasers")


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
