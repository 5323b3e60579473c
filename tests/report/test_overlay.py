"""The marks on an overlay, found by their colours."""

import numpy as np
import pytest
from PIL import Image
from reporttools import FIXTURES, grid, output, paint, palette

EXACT, PARTIAL, MARKER, ALARM = (0x7B, 0xE4, 0x95), (0xFF, 0x8F, 0xA3), (0x5C, 0xFF, 0xE0), (0xFF, 0x2D, 0x55)


def overlay(tmp_path, pixels, status=0):
    """Of a picture with one pixel for each of the grid's."""
    Image.fromarray(np.array(palette(), np.uint8)[np.array(pixels)]).save(tmp_path / "in.png")
    output("show", tmp_path / "in.png", "-o", tmp_path / "out.png", status=status)
    return np.array(Image.open(tmp_path / "out.png").convert("RGB"))


def where(picture, color):
    return np.argwhere((picture == color).all(axis=2))


def screen_of(picture, frame_color):
    """What lies inside the frame, whose tab is short and above it."""
    framed = (picture == frame_color).all(axis=2)
    rows, columns = (np.flatnonzero(framed.sum(axis=axis) > 600) for axis in (1, 0))
    top, left = (lines[np.diff(lines).argmax()] + 1 for lines in (rows, columns))
    side = np.diff(rows).max() - 1
    return picture[top : top + side, left : left + side]


@pytest.mark.parametrize(("run", "player"), [("tu93/win", 9), ("dc22/win", 14)])
def test_a_small_picture_is_enlarged_and_its_player_outlined(tmp_path, run, player):
    pixels = np.array(grid(run, 0))
    screen = screen_of(overlay(tmp_path, pixels), EXACT)
    zoom = len(screen) // 64
    assert zoom >= 8
    same = (screen[zoom // 2 :: zoom, zoom // 2 :: zoom] == np.array(palette())[pixels]).all(axis=2)
    assert same.mean() > 0.9
    y, x = np.argwhere(pixels == player)[0] * zoom
    assert tuple(screen[y - 1, x - 1]) == MARKER
    assert not len(where(screen, ALARM))


def test_unexplained_pixels_are_framed_and_still_show(tmp_path):
    screen = screen_of(overlay(tmp_path, paint(grid("tu93/win", 0), 7, 2, 50, 1, 1), status=1), PARTIAL)
    zoom = len(screen) // 64
    assert (where(screen, ALARM).mean(axis=0) // zoom).tolist() == [2, 50]
    assert tuple(screen[2 * zoom + zoom // 2, 50 * zoom + zoom // 2]) == palette()[7]


def test_a_picture_of_a_game_without_a_reader_has_its_pieces_outlined(tmp_path):
    output("show", FIXTURES / "screens/other-games/03.png", "-o", tmp_path / "out.png", status=1)
    assert len(where(np.array(Image.open(tmp_path / "out.png").convert("RGB")), MARKER)) > 1000


def test_a_picture_without_a_screen_gets_no_marks(tmp_path):
    output("show", FIXTURES / "screens/not-a-screen/02.png", "-o", tmp_path / "out.png", status=1)
    picture = np.array(Image.open(tmp_path / "out.png").convert("RGB"))
    assert [len(where(picture, color)) for color in (EXACT, PARTIAL, MARKER, ALARM)] == [0] * 4
