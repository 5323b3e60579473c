"""From whatever a caller has to readings."""

import os
from collections.abc import Iterable, Iterator, Mapping
from ctypes import c_char_p
from typing import Any, Literal

from . import _c, _pixels
from ._c import lib
from ._errors import FormatError, UsageError, warn
from ._reading import Reading, copy_of, read_grid, set_step
from ._values import GAME_STATES, Action, as_action, member

Frames = Literal["last", "all", "steps"]

_FRAMES = ("last", "all", "steps")
_PATHS = (str, os.PathLike)
_BYTES = (bytes, bytearray, memoryview)
_LARGEST_EDGE = 32767
_NO_SCREEN = bytes(_c.SIDE * _c.SIDE)


def read(
    screen: object,
    *,
    game: str | None = None,
    palette: "str | os.PathLike[str] | None" = None,
    box: tuple[int, int, int, int] | None = None,
) -> Reading:
    """Reads one screen, and proves the result by redrawing it.

    `screen` is a path, a file's bytes, an open file, a grid or a picture (a NumPy array or nested lists),
    a PIL image, or the toolkit's frame. Of a file with several screens, this is the first. `game`,
    `palette` and `box` override what is detected.
    """
    if not hasattr(screen, "dtype"):  # arrays skip these questions, for speed
        if isinstance(screen, Reading):
            return screen
        if _is_file(screen):
            return _first(_read_source(screen, "last", game, palette, box))
        if _is_frame(screen):
            return _read_frame(screen, game)
    pixels = _pixels.pixels_of(screen)
    if isinstance(pixels, _pixels.Picture):
        return _first(_read_source(pixels, "last", game, palette, box))
    return read_grid(pixels, game)


def readings(
    recording: Any,
    *,
    frames: Frames = "last",
    game: str | None = None,
    palette: "str | os.PathLike[str] | None" = None,
    box: tuple[int, int, int, int] | None = None,
) -> Iterator[Reading]:
    """Every reading of a file, a folder, a list of paths, or an iterable of whatever `read` takes.

    For files, `frames` asks for each step's "last" grid, for "all" grids, or for "steps", which merges an
    animation's pictures of one move. A file is streamed, so what precedes a fault in it is still given.
    """
    if frames not in _FRAMES:
        raise UsageError(f'frames is "last", "all" or "steps", not {frames!r}')
    if _is_file(recording) or _is_list_of_paths(recording):
        return _read_source(recording, frames, game, palette, box)
    shape = _pixels.shape_of(recording)
    if _pixels.is_image(recording) or _pixels.is_picture(shape):
        return _read_source(_pixels.pixels_of(recording), frames, game, palette, box)
    if len(shape) == 2 or _is_frame(recording) or not isinstance(recording, Iterable):
        return iter([read(recording, game=game)])
    screens = (read(screen, game=game, palette=palette, box=box) for screen in recording)
    return (reading if reading._in_run else _numbered(copy_of(reading), index) for index, reading in enumerate(screens))


def _numbered(reading: Reading, index: int) -> Reading:
    return set_step(reading, index, reading.action, reading.level, reading.game_state)


def as_step(reading: Reading, index: int, action: Action | None = None) -> Reading:
    """A copy of the reading that a tracker takes for the next step of its run."""
    if reading._in_run:
        step, index = copy_of(reading), reading.index
        if action is None:
            return step
    elif reading._info.begins_run:  # as a file's first screen does, and the tracker would start afresh
        step = read_grid(reading.state._pixels() if reading.state and reading.status == "exact" else _NO_SCREEN)
    else:
        step = copy_of(reading)
    return set_step(step, index, action or reading.action, reading.level, reading.game_state)


def _is_file(value: object) -> bool:
    return isinstance(value, _PATHS + _BYTES) or hasattr(value, "read")


def _is_list_of_paths(value: object) -> bool:
    return isinstance(value, list | tuple) and len(value) > 0 and all(isinstance(item, _PATHS) for item in value)


def _is_frame(value: object) -> bool:
    return isinstance(value, Mapping) or (hasattr(value, "frame") and not _pixels.is_image(value))


def _read_frame(frame: Any, game: str | None) -> Reading:
    """The toolkit's frame object, or its JSON."""
    if isinstance(frame, Mapping) and "frame" not in frame:
        frame = frame.get("data")
        if not isinstance(frame, Mapping) or "frame" not in frame:
            raise FormatError('a frame\'s dictionary must have its grids under "frame"')
    grids, action, state = member(frame, "frame"), member(frame, "action_input"), member(frame, "state")
    pixels = None if grids is None else _pixels.pixels_of(grids)
    if isinstance(pixels, _pixels.Picture):
        raise FormatError("a frame holds grids, not a picture")
    name = getattr(state, "name", state)
    level = member(frame, "levels_completed", "score")
    if level and name == "WIN":  # the last level is complete, and still shows
        level -= 1
    action = None if action is None else as_action(action)
    return set_step(read_grid(pixels, game), 0, action, level, name if name in GAME_STATES else None)


def _first(found: Iterator[Reading]) -> Reading:
    for reading in found:
        reading._in_run = False
        return reading
    raise FormatError("the input has no screen and no step")


def _open(source: _c.Handle, what: Any) -> object:
    """Gives the memory that must last while the source is read."""
    if isinstance(what, _pixels.Picture):
        picture = _c.Picture(what.rgb, what.width, what.height, 3 * what.width)
        _c.call(lib.arcread_source_open_picture, source, picture, None)
        return picture
    if isinstance(what, _BYTES) or hasattr(what, "read"):
        data = bytes(what) if isinstance(what, _BYTES) else what.read()
        data, name = data.encode() if isinstance(data, str) else data, getattr(what, "name", None)
        name = _c.string(name) if isinstance(name, str) else None
        _c.call(lib.arcread_source_open_memory, source, data, len(data), name)
        return data, name
    paths = [_c.string(path) for path in ([what] if isinstance(what, _PATHS) else what)]
    _c.call(lib.arcread_source_open_all, source, (c_char_p * len(paths))(*paths), len(paths))
    return None


def _new_source(frames: Frames, game: str | None, palette: Any, box: Any) -> _c.Handle:
    source = _c.new_source()
    lib.arcread_source_set_frames(source, _FRAMES.index(frames))
    if game is not None:
        _c.call(lib.arcread_source_set_game, source, _c.string(game))
    if palette is not None:
        colors = _c.Palette()
        _c.call(lib.arcread_palette_load, _c.string(palette), colors)
        lib.arcread_source_set_palette(source, colors)
    if box is not None:
        if len(box) != 4 or min(box[2:]) < 1 or any(abs(edge) > _LARGEST_EDGE for edge in box):
            raise UsageError(f"box is (y, x, height, width) in a picture's pixels, not {box!r}")
        lib.arcread_source_set_box(source, _c.Box(*box))
    return source


def _read_source(what: object, frames: Frames, game: str | None, palette: object, box: object) -> Iterator[Reading]:
    # Warnings wait until the call is over: one that is raised as an error could not pass through C.
    messages: list[bytes] = []
    collect = _c.WarningFunction(lambda _, message: messages.append(message))
    source = _new_source(frames, game, palette, box)
    lib.arcread_source_on_warning(source, collect, None)
    _memory = _open(source, what)
    while True:
        handle = _c.new_reading()
        try:
            found = _c.call(lib.arcread_source_next, source, handle)
        finally:
            while messages:
                warn(messages.pop(0).decode(errors="replace"))
        if not found:
            return
        yield Reading(handle, in_run=True)
