"""Turns arrays, nested lists and PIL images into bytes. NumPy and Pillow are never imported."""

import io
import itertools
import sys
from typing import Any, NamedTuple

from . import _images
from ._c import COLORS, SIDE
from ._errors import FormatError

GRID = (SIDE, SIDE)
_BYTE_TYPES = ("b", "B")  # NumPy's codes for int8 and uint8
_RGB, _RGBA = 3, 4
_PLANES = (_RGB, *GRID)


class Picture(NamedTuple):
    rgb: bytes
    width: int
    height: int
    alpha: bytes | None = None


def shape_of(value: Any) -> tuple[int, ...]:
    """Of an array, or of nested lists as far as their first items tell; empty for anything else."""
    if isinstance(value, list | tuple):
        return (len(value), *(shape_of(value[0]) if value else ()))
    return tuple(getattr(value, "shape", ()))


def is_picture(shape: tuple[int, ...]) -> bool:
    return len(shape) == 3 and shape[2] in (_RGB, _RGBA)


def is_stack(value: Any) -> bool:
    """Whether it is grids, one after another."""
    shape = shape_of(value)
    if shape == _PLANES and _is_array(value) and sys.modules["numpy"].asarray(value[0]).max() >= COLORS:
        return False  # it may be a picture
    return shape[1:] == GRID


def as_npy(value: Any) -> bytes | None:
    """The file of an array that is no plain grid, stack or picture, so that the library tells what its axes mean."""
    shape = shape_of(value)
    if shape == GRID or not shape or not all(shape) or not _is_array(value) or is_picture(shape) or is_stack(value):
        return None
    numpy, file = sys.modules["numpy"], io.BytesIO()
    array = numpy.asarray(value)
    if array.dtype.kind not in "iuf":
        return None
    numpy.save(file, array)
    return file.getvalue()


def _is_array(value: object) -> bool:
    return hasattr(value, "__array__") and bool(sys.modules.get("numpy"))


def pixels_of(value: Any) -> bytes | Picture | None:
    """A grid's bytes or a picture. Of a step's stack of grids it is the last, and None if there is none."""
    shape = shape_of(value)
    if shape == GRID:
        return grid_bytes(value)
    if _images.is_image(value):
        image = _images.shown(value)
        return _picture(image.tobytes(), *image.size)
    if is_picture(shape) and all(shape):
        pixels = _colors_of_lists(value, *shape[1:]) if isinstance(value, list | tuple) else _colors_of_array(value)
        return _picture(pixels, shape[1], shape[0])
    if shape == (0,) or shape[1:] == GRID:
        return pixels_of(value[-1]) if shape[0] else None
    if not shape:
        raise TypeError(f"arcread cannot read a {type(value).__name__}")
    raise FormatError(f"the shape {shape} is neither a grid, (64, 64), nor a picture, (height, width, 3 or 4)")


def grids_of(value: Any) -> list[Any]:
    """The grids of a stack of them, or of a lone one; none for anything else."""
    return [value] if shape_of(value) == GRID else list(value) if is_stack(value) else []


def grid_bytes(grid: Any) -> bytes:
    pixels: bytes
    if getattr(getattr(grid, "dtype", None), "char", None) in _BYTE_TYPES:
        pixels = grid.tobytes()  # the library checks each byte
    else:
        pixels = _grid_of_array(grid) if hasattr(grid, "tolist") or _is_array(grid) else _grid_of_lists(grid)
    if len(pixels) != SIDE * SIDE:
        raise FormatError(f"a grid has 4,096 pixels, and this has {len(pixels)}")
    return pixels


def _picture(pixels: bytes, width: int, height: int) -> Picture:
    """From RGB or RGBA."""
    if len(pixels) == _RGB * width * height:
        return Picture(pixels, width, height)
    if len(pixels) != _RGBA * width * height:
        raise FormatError(f"{len(pixels)} bytes are no picture of {width}x{height}")
    rgb, alpha = bytearray(_RGB * width * height), pixels[_RGB::_RGBA]
    for channel in range(_RGB):
        rgb[channel::_RGB] = pixels[channel::_RGBA]
    # Screen grabbers leave the fourth byte at 0 where it is only padding.
    return Picture(bytes(rgb), width, height, alpha if alpha.strip(b"\0") and alpha.strip(b"\xff") else None)


def _grid_of_array(value: Any) -> bytes:
    numpy = sys.modules.get("numpy")
    if numpy:
        array = numpy.asarray(value)
        if array.dtype.kind in "iu" and 0 <= numpy.bitwise_or.reduce(array, axis=None) < COLORS:
            return bytes(array.astype("uint8").tobytes())
        value = value if hasattr(value, "tolist") else array  # a DataFrame has none
    return _grid_of_lists(value.tolist())


def _grid_of_lists(rows: Any) -> bytes:
    for y, row in enumerate(rows):
        if not hasattr(row, "__len__") or len(row) != SIDE:
            raise FormatError(f"row {y} of the grid does not have 64 pixels")
    try:
        return b"".join(bytes(row if isinstance(row, list) else list(row)) for row in rows)
    except (TypeError, ValueError):
        return bytes(_color(color, y, x) for y, row in enumerate(rows) for x, color in enumerate(row))


def _color(value: Any, y: int, x: int) -> int:
    if value not in range(COLORS):
        raise FormatError(f"pixel [{y}, {x}] is {value!r}, and colours run from 0 to 15") from None
    return int(value)


def _colors_of_array(value: Any) -> bytes:
    numpy = sys.modules.get("numpy")
    if not numpy:
        return _colors_of_lists(value.tolist(), *value.shape[1:])
    array = numpy.asarray(value)
    if array.dtype != "uint8":
        # Colours and opacity are scaled apart: CSS, for one, has colours up to 255 and an opacity up to 1.
        parts = array[..., :_RGB], array[..., _RGB:]
        array = numpy.concatenate([_to_8_bits(part) for part in parts if part.size], axis=2)
    return bytes(array.tobytes())


def _to_8_bits(array: Any) -> Any:
    brightest = array.max()
    if array.dtype.kind == "f":
        array = (array * (255 if brightest <= 1 else 1)).round()
    elif array.dtype == "uint16" and brightest > 255:
        array = array >> 8
    if not 0 <= array.min() <= array.max() <= 255:
        raise FormatError("a picture's values run from 0 to 255, or from 0.0 to 1.0")
    return array.astype("uint8")


def _colors_of_lists(rows: Any, width: int, channels: int) -> bytes:
    try:
        if all(len(row) == width and all(len(pixel) in (_RGB, _RGBA) for pixel in row) for row in rows):
            return bytes(itertools.chain.from_iterable((*pixel, 255)[:channels] for row in rows for pixel in row))
    except (TypeError, ValueError):
        pass
    raise FormatError("a picture's rows are of one length, and each pixel is 3 or 4 whole numbers from 0 to 255")
