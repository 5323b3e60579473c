"""Whole recordings: their transitions, their levels, and their story in words."""

from collections.abc import Iterator

from . import _c, _source
from ._c import lib
from ._errors import UsageError
from ._input import raising, results
from ._reading import Reading
from ._state import State
from ._tracker import Tracker
from ._transition import Transition


def _follow(recording: object, tracker: Tracker, *, live: bool | None = False) -> Iterator[Reading]:
    """Feeds the tracker one step at a time."""
    return map(tracker.feed, raising(results(recording, _source.STEPS, live=live)))


def transitions(recording: object, *, infer_actions: bool = False) -> Iterator[Transition]:
    """Yields `(prev, action, next, ctx)` for each step of a run but the first. It takes what `readings` does."""
    tracker = Tracker(infer_actions=infer_actions)
    for _ in _follow(recording, tracker, live=None):
        if transition := tracker.transition:
            yield transition


def levels(recording: object) -> dict[int, State]:
    """The first state of each level that one run shows, with all that the run teaches about it."""
    tracker = Tracker()
    for count, reading in enumerate(_follow(recording, tracker)):
        if count and reading._info.begins_run:
            raise UsageError(f"{reading.source}: a second run begins here, and levels belong to one run")
    return tracker.levels()


def describe(what: object, *, full: bool = False, map: bool = False) -> str:
    """A state or a screen in plain words; for a recording, what each step changed too.

    `full` says everything, and `map` adds a text map with a legend.
    """
    if isinstance(what, State):
        return _c.text(lib.arcread_describe_state, what._handle, _c.describe_flags(full, map))
    if isinstance(what, Reading):
        return _c.text(lib.arcread_describe, what._handle, _c.describe_flags(full, map))
    tracker = Tracker()
    return "".join(tracker.describe(full=full, map=map) for _ in _follow(what, tracker))
