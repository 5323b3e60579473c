"""The forward model, drawing and search."""

import json
import sys
from ctypes import c_int
from dataclasses import dataclass, field
from typing import Any, Literal

from . import _c, _json
from ._c import lib
from ._errors import UsageError
from ._runs import levels
from ._state import Outcome, State, adopt
from ._values import Action, Cell, action_from_c, action_to_c, as_action

_OUTCOMES: tuple[Outcome, ...] = ("unknown", "continues", "cleared", "lost")


@dataclass(frozen=True)
class Unknown:
    """Something that has not been seen and could open a way, and the fewest `actions` that show more of it."""

    what: str
    cell: Cell | None
    actions: tuple[Action, ...] | None


@dataclass(frozen=True)
class Plan:
    """A shortest plan, or `why` there is none. `note` says what was assumed, or has not been seen.

    An "undecided" plan has the same as data in `unknown`, the quickest to find out first.
    """

    status: Literal["solved", "cut_off", "over_budget", "exhausted", "undecided", "gave_up"]
    actions: tuple[Action, ...] | None
    why: str
    note: str
    cut: frozenset[Cell]
    unknown: tuple[Unknown, ...] = ()
    _text: bytes = field(default=b"{}", repr=False, compare=False)

    def to_dict(self) -> dict[str, Any]:
        """A line of `arcread solve --json`, as plain dicts and lists."""
        return _json.as_dict(self._text)


def _handle_of(state: State) -> _c.Handle:
    if not isinstance(state, State):
        raise TypeError(f"a State is needed, such as read(screen).state, and this is a {type(state).__name__}")
    return state._handle


def step(state: State, action: object) -> State:
    """The state that an action leads to. Its `outcome` is "continues", "cleared", "lost" or "unknown".

    A state that was neither tracked nor stepped is taken at face value, with nothing covered.
    """
    after, outcome = _c.new_state(), c_int()
    _c.call(lib.arcread_state_step, _handle_of(state), action_to_c(as_action(action)), after, outcome)
    return adopt(after, outcome=_OUTCOMES[outcome.value])


def actions(state: State) -> tuple[Action, ...]:
    """The actions worth trying: the keys, and for each card a click on a pixel that hits it."""
    handle = _handle_of(state)
    found = (_c.Action * lib.arcread_state_actions(handle, None, 0))()
    lib.arcread_state_actions(handle, found, len(found))
    return tuple(filter(None, map(action_from_c, found)))


def draw(state: State) -> list[list[int]]:
    """The screen that a state draws, as `grid[y][x]`."""
    _handle_of(state)
    return _c.rows_of(state._pixels())


def solve(level: object, *, to: tuple[int, int] | None = None, max_states: int | None = None) -> Plan:
    """A shortest plan from a state, or from the start of the one level that a screen or a recording shows.

    It clears the level or, with `to`, takes the player to that cell.
    """
    if to is not None and (len(to) != 2 or not all(number in range(_c.SIDE) for number in to)):
        raise UsageError(f"to is a cell, (row, col), not {to!r}")
    if max_states is not None and max_states < 1:
        raise UsageError(f"max_states is at least 1, not {max_states}")
    states = [level] if isinstance(level, State) else list(levels(level).values())
    if not states:
        raise UsageError("no screen was read exactly, so there is nothing to solve")
    if len(states) > 1:
        raise UsageError(f"this shows {len(states)} levels; solve each of levels(recording).values()")
    plan, limit = _c.PlanHandle(), min(max_states or 0, sys.maxsize)
    if to is None:
        _c.call(lib.arcread_solve, states[0]._handle, limit, plan)
    else:
        _c.call(lib.arcread_solve_to, states[0]._handle, _c.Cell(*map(int, to)), limit, plan)
    text = _c.output(lib.arcread_plan_to_json, plan, b"", -1)
    answer = {"why": "", "note": "", "cut": (), "unknown": (), **json.loads(text)}
    plan_of_keys: Plan = _json.decoder(Plan)({**answer, "actions": answer["plan"], "_text": text})
    return plan_of_keys
