"""Walks over a recording, for `transitions` and `check`: one on states and one on scenes."""

from ctypes import POINTER
from typing import Any, Literal

from . import _c, _source, _transition
from ._c import lib
from ._errors import FormatError, UsageError
from ._reading import Reading, copy_of
from ._scene import Scene
from ._scene_tracker import Boxes, SceneTracker
from ._sheets import Sheet
from ._tracker import Tracker
from ._transition import SceneTransition

On = Literal["states", "scenes"]


class StateWalk(Tracker):
    """A tracker that has no use for scenes."""

    frames = _source.STEPS

    def take(self, reading: Reading) -> bool:
        """Whether the reading completes a transition."""
        self._track(copy_of(reading))
        return bool(self._pointer)


class SceneWalk:
    """The same for scenes. The library's plain tracker tells resets, levels and ends."""

    frames = _source.ANIMATED

    def __init__(self, sheet: Sheet, leave_out: Boxes) -> None:
        self._scenes = SceneTracker(sheet, leave_out)
        self._handle = _c.new_plain_tracker()
        self._pointer: Any = POINTER(_c.Transition)()
        self._reading: Reading | None = None
        self._last: Scene | None = None
        self._game: bytes | None = None
        self.transition: SceneTransition | None = None

    def take(self, reading: Reading) -> bool:
        scene = scene_of(reading, self._scenes)
        after = None if scene.key is None else scene
        prev = None if reading._info.begins_run else self._last
        self._last, self._reading, self.transition = after or prev, copy_of(reading), None
        _c.call(lib.arcread_tracker_feed, self._handle, self._reading._handle, self._pointer)
        if not self._pointer:
            return False
        raw = self._pointer.contents
        raw.game = self._game = self._last.game.encode() if self._last and self._last.game else None  # for the report
        self.transition = _transition.of_scenes(raw, prev, self._last if raw.mark == _transition.ENDED else after)
        return True

    def describe(self) -> str:
        assert self.transition and self.transition.prev and self.transition.next
        scenes = self.transition.prev._handle, self.transition.next._handle
        return _c.text(lib.arcread_describe_scene_step, self._pointer, *scenes, 0)


def scene_of(reading: Reading, tracker: SceneTracker) -> Scene:
    if lib.arcread_reading_state(reading._handle) and not lib.arcread_reading_grid(reading._handle, None):
        raise FormatError(f"{reading.source}: step {reading.index} is a stored reading, and a scene needs its screen")
    return tracker.feed(reading._handle)


def new_walk(on: object, *, infer_actions: bool, sheet: Sheet, leave_out: Boxes) -> StateWalk | SceneWalk:
    if on not in ("states", "scenes"):
        raise UsageError(f'on is "states" or "scenes", not {on!r}')
    if on == "scenes" and infer_actions:
        raise UsageError("actions can be inferred only from states, not from scenes")
    if on == "states" and list(leave_out):
        raise UsageError('leave_out is for on="scenes"')
    return SceneWalk(sheet, leave_out) if on == "scenes" else StateWalk(infer_actions=infer_actions)
