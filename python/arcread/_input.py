"""From whatever a caller has to readings."""

import itertools
import os
from collections.abc import Collection, Iterable, Iterator
from typing import Any, Literal

from . import _frames, _pixels, _source
from ._errors import Error, FormatError, UsageError
from ._json import Record
from ._reading import Reading, copy_of, read_grid, set_step
from ._sheets import Sheet
from ._source import DETECT, Overrides, Source

Frames = Literal["last", "all", "steps"]

NO_FRAME = 'the input has no screen and no step; a frame has its grids under "frame"'

_FRAMES = {"last": _source.LAST, "all": _source.ALL, "steps": _source.STEPS}


def read(
    screen: object,
    *,
    game: str | None = None,
    palette: "str | os.PathLike[str] | None" = None,
    box: tuple[int, int, int, int] | None = None,
    sheet: Sheet = None,
) -> Reading:
    """Reads one screen, and proves the result by redrawing it.

    `screen` is a path, a file's bytes, an open file, a grid or a picture (a NumPy array or nested lists),
    a PIL image, or the toolkit's frame. Of a file with several screens, this is the first. `game`,
    `palette` and `box` override what is detected. `sheet` is for the reading's `scene`, as in `scenes`.
    """
    if not hasattr(screen, "dtype"):  # arrays skip these questions, for speed
        if isinstance(screen, Reading):
            return screen if sheet is None else copy_of(screen, sheet)
        if is_file(screen) or is_frame(screen):
            return _first(results(screen, _source.LAST, Overrides(game, palette, box, sheet)))
    pixels = _pixels.pixels_of(screen)
    if isinstance(pixels, _pixels.Picture):
        return _first(Source(_source.LAST, Overrides(game, palette, box, sheet)).open(pixels).results())
    return read_grid(pixels, game, sheet)


def readings(
    recording: Any,
    *,
    frames: Frames = "last",
    game: str | None = None,
    palette: "str | os.PathLike[str] | None" = None,
    box: tuple[int, int, int, int] | None = None,
    sheet: Sheet = None,
) -> Iterator[Reading]:
    """Every reading of a file, a folder, a list of paths, or an iterable of whatever `read` takes.

    `frames` asks for each step's "last" grid, for "all" grids, or for "steps", which merges an animation's
    pictures of one move. A file is streamed, so what precedes a fault in it is still given.
    """
    if frames not in _FRAMES:
        raise UsageError(f'frames is "last", "all" or "steps", not {frames!r}')
    return raising(results(recording, _FRAMES[frames], Overrides(game, palette, box, sheet)))


def segments(screen: object, *, sheet: Sheet = None) -> Record:
    """The regions of one colour on a screen of any game: `read(screen).segments`."""
    return read(screen, sheet=sheet).segments


def raising(found: Iterable[Reading | Error]) -> Iterator[Reading]:
    for result in found:
        if isinstance(result, Error):
            raise result
        yield result


def results(
    recording: Any, frames: int, overrides: Overrides = DETECT, *, live: bool | None = None
) -> Iterator[Reading | Error]:
    """The readings of anything, with errors in their turn.

    An iterator may be waiting for its caller's next move, so it is `live`: no frame is asked for ahead of time.
    """
    shape = () if is_file(recording) else _pixels.shape_of(recording)
    if is_file(recording) or is_list_of_paths(recording):
        yield from Source(frames, overrides).open(recording).results()
    elif _pixels.is_image(recording) or _pixels.is_picture(shape):
        yield from Source(frames, overrides).open(_pixels.pixels_of(recording)).results()
    elif is_frame(recording):
        yield from _of_items([recording], frames, overrides, live=True)
    elif len(shape) == 2 or not isinstance(recording, Iterable):
        yield read(recording, game=overrides.game, sheet=overrides.sheet)
    else:
        live = not isinstance(recording, Collection) if live is None else live
        yield from _of_items(recording, frames, overrides, live)


def _of_frames(items: Iterable[Any], frames: int, overrides: Overrides, live: bool) -> Iterator[Reading | Error]:
    source = Source(frames, overrides).open_for_frames(live=live)
    for item in items:
        try:
            source.push(_frames.split(item))
        except Error as error:
            source.end_frames()
            yield from (result for result in source.results() if isinstance(result, Reading))
            yield error
            return
        yield from source.results()
    source.end_frames()
    yield from source.results()


def _of_items(items: Iterable[Any], frames: int, overrides: Overrides, live: bool) -> Iterator[Reading | Error]:
    """Frames read as a file of them does. Any other item is one step."""
    count = 0
    for are_frames, group in itertools.groupby(items, is_frame):
        if not are_frames:
            for item in group:
                reading = read(item, **overrides._asdict())
                yield reading if reading._in_run else as_step(copy_of(reading), count)
                count += 1
            continue
        earlier, answered = count, False
        for result in _of_frames(group, frames, overrides, live or earlier > 0):
            if isinstance(result, Reading):
                result = as_step(result, count) if earlier else result
                count += not result._info.step_continues
            answered = True
            yield result
        if not answered:
            yield FormatError(NO_FRAME)


def as_step(reading: Reading, index: int) -> Reading:
    """Makes a reading that has not been handed out yet the next step of a run."""
    reading._info.begins_run = False
    return set_step(reading, index, reading.action, reading.level, reading.game_state)


def is_file(value: object) -> bool:
    return isinstance(value, (*_source.PATHS, *_source.BYTES, _source.Contents)) or hasattr(value, "read")


def is_frame(value: object) -> bool:
    return not isinstance(value, Reading) and _frames.is_frame(value)


def is_list_of_paths(value: object) -> bool:
    return isinstance(value, list | tuple) and len(value) > 0 and all(isinstance(v, _source.PATHS) for v in value)


def _first(found: Iterable[Reading | Error]) -> Reading:
    for reading in raising(found):
        reading._in_run = False
        return reading
    raise FormatError(NO_FRAME)
