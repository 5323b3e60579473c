"""Following a run: the tracker, transitions, and descriptions."""

import threading
from collections.abc import Iterator
from ctypes import POINTER, c_int
from typing import Any, Literal, NamedTuple, TypedDict

from . import _c
from ._c import lib
from ._errors import UsageError
from ._input import as_step, read, readings
from ._reading import Reading
from ._state import State, state_at
from ._values import GAME_STATES, Action, GameState, action_from_c, as_action

Mark = Literal["walk", "level", "reset", "ended", "unreadable"]

_MARKS: tuple[Mark, ...] = ("walk", "level", "reset", "ended", "unreadable")


class Context(TypedDict):
    """What a rule knows besides the two states and the action."""

    source: str
    index: int
    mark: Mark
    level_prev: int
    level_next: int
    state_prev: GameState | None
    state_next: GameState | None
    board: Any  # the game's Board as known at `prev`, or None
    under: int | None
    start: State | None


class Transition(NamedTuple):
    """One action, and the tracked states on both sides of it. What could not be read is None."""

    prev: State | None
    action: Action | None
    next: State | None
    ctx: Context


class Tracker:
    """Carries what one screen cannot show from step to step.

    With `infer_actions`, a step whose action is not known gets one that explains it, if any does.
    """

    def __init__(self, *, infer_actions: bool = False) -> None:
        self._handle = _c.new_tracker(infer_actions)
        self._lock = threading.RLock()
        self._steps = 0
        self._reading: Reading | None = None
        self._pointer = POINTER(_c.Transition)()
        self._transition: Transition | None = None

    def feed(self, frame: object, action: object = None) -> Reading:
        """Takes the next screen, in any form that `read` does, and gives its reading with a tracked state.

        `action` is what led to it, and overrides what the frame itself says.
        """
        with self._lock:
            reading = as_step(read(frame), self._steps, None if action is None else as_action(action))
            self._reading, self._transition = reading, None
            self._steps += 1
            _c.call(lib.arcread_tracker_feed, self._handle, reading._handle, self._pointer)
            return reading

    @property
    def transition(self) -> Transition | None:
        """The last step; None for the first of a run."""
        with self._lock:
            if self._transition is None and self._pointer and self._reading:
                self._transition = _transition_of(self._pointer.contents, self._reading)
            return self._transition

    def describe(self, *, full: bool = False, map: bool = False) -> str:
        """What the last step changed, in plain words; for the first step, its screen."""
        with self._lock:
            if self._reading is None:
                raise UsageError("the tracker has not been fed yet")
            if self._pointer:
                return _c.text(lib.arcread_describe_step, self._pointer, _flags(full, map))
            return describe(self._reading, full=full, map=map)

    def levels(self) -> dict[int, State]:
        """The first state seen of each level, with all that has been learnt about that level since."""
        found: dict[int, State] = {}
        level = c_int()
        with self._lock:
            while state := state_at(lib.arcread_tracker_level(self._handle, len(found), level)):
                found[level.value] = state
        return found


def _transition_of(raw: Any, reading: Reading) -> Transition:
    prev = state_at(raw.prev)
    hidden = prev._hidden() if prev else None
    state_prev, state_next = GAME_STATES[raw.state_prev], GAME_STATES[raw.state_next]
    wins = state_next == "WIN" and state_prev != "WIN"  # the published rules count the last level as passed
    context = Context(
        source=reading.source,
        index=reading.index,
        mark=_MARKS[raw.mark],
        level_prev=raw.level_prev,
        level_next=raw.level_prev + 1 if wins else raw.level_next,
        state_prev=state_prev,
        state_next=state_next,
        board=prev._board(hidden) if prev and hidden else None,
        under=hidden.get("under") if hidden else None,
        start=state_at(raw.start),
    )
    return Transition(prev, action_from_c(raw.action), state_at(raw.next), context)


def _flags(full: bool, map: bool) -> int:
    return (_c.DESCRIBE_FULL if full else 0) | (_c.DESCRIBE_MAP if map else 0)


def follow(recording: object, tracker: Tracker) -> Iterator[Reading]:
    """Feeds the tracker one step at a time."""
    return map(tracker.feed, readings(recording, frames="steps"))


def transitions(recording: object, *, infer_actions: bool = False) -> Iterator[Transition]:
    """Yields `(prev, action, next, ctx)` for each step of a run but the first. It takes what `readings` does."""
    tracker = Tracker(infer_actions=infer_actions)
    for _ in follow(recording, tracker):
        if transition := tracker.transition:
            yield transition


def levels(recording: object) -> dict[int, State]:
    """The first state of each level that one run shows, with all that the run teaches about it."""
    tracker = Tracker()
    for count, reading in enumerate(follow(recording, tracker)):
        if count and reading._info.begins_run:
            raise UsageError(f"{reading.source}: a second run begins here, and levels belong to one run")
    return tracker.levels()


def describe(what: object, *, full: bool = False, map: bool = False) -> str:
    """A state or a screen in plain words; for a recording, what each step changed too.

    `full` says everything, and `map` adds a text map with a legend.
    """
    if isinstance(what, State):
        return _c.text(lib.arcread_describe_state, what._handle, _flags(full, map))
    if isinstance(what, Reading):
        return _c.text(lib.arcread_describe, what._handle, _flags(full, map))
    tracker = Tracker()
    return "".join(tracker.describe(full=full, map=map) for _ in follow(what, tracker))
