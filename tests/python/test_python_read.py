"""arcread.read and arcread.readings: every kind of input, and bad input."""

import enum
import io
import json
import subprocess
import sys
import warnings
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import numpy as np
import pytest
from clitools import FIXTURES, GAMES, recording, rows, steps, write_steps
from PIL import Image
from samples import ENVIRONMENT, first_grid, first_state, frames, labels, player_of

import arcread

PICTURE = FIXTURES / "tu93.png"

GRID_FORMS = {
    "lists": lambda grid: grid,
    "tuples": lambda grid: tuple(map(tuple, grid)),
    "rows that are arrays": lambda grid: list(np.array(grid)),
    "a step's grids": lambda grid: [np.zeros((64, 64), int), np.array(grid)],
    "a stack": lambda grid: np.array([grid, grid]),
    "column order": np.asfortranarray,
    "a view": lambda grid: np.kron(grid, np.ones((2, 2), np.uint8))[::2, ::2],
    **{kind: lambda grid, kind=kind: np.array(grid, kind) for kind in ("u1", "i1", ">i2", "i8", "u8", "f4")},
}

PICTURE_FORMS = {
    "text": str,
    "path": lambda path: path,
    "bytes": lambda path: path.read_bytes(),
    "bytearray": lambda path: bytearray(path.read_bytes()),
    "file": lambda path: io.BytesIO(path.read_bytes()),
    "PIL": Image.open,
    "RGB": lambda path: np.array(Image.open(path).convert("RGB")),
    "RGBA": lambda path: np.array(Image.open(path).convert("RGBA")),
    "fractions": lambda path: np.array(Image.open(path).convert("RGB")) / 255,
    "16 bits": lambda path: np.array(Image.open(path).convert("RGB"), np.uint16) * 257,
    "lists": lambda path: np.array(Image.open(path).convert("RGB")).tolist(),
}


@pytest.mark.parametrize("form", GRID_FORMS)
@pytest.mark.parametrize("game", GAMES)
def test_a_grid_in_any_form(game, form):
    reading = arcread.read(GRID_FORMS[form](first_grid(game)))
    assert (reading.status, reading.state.game, reading.grid) == ("exact", game, first_grid(game))
    assert list(player_of(reading.state)) == labels(game)[0]["state"]["player" if game == "tu93" else "me"]


@pytest.mark.parametrize("form", PICTURE_FORMS)
def test_a_picture_in_any_form(form):
    [line] = rows("parse", PICTURE)
    reading = arcread.read(PICTURE_FORMS[form](PICTURE))
    assert json.loads(reading.state.to_json()) == line["state"]
    assert (list(reading.box), reading.palette, reading.hash) == (line["box"], line["palette"], line["hash"])


def test_the_toolkits_frame():
    game_action = enum.Enum("GameAction", {"ACTION6": 6})
    frame = SimpleNamespace(
        frame=[np.array(first_grid("dc22"), np.int8)],
        state=enum.Enum("GameState", "NOT_FINISHED").NOT_FINISHED,
        levels_completed=2,
        action_input=SimpleNamespace(id=game_action.ACTION6, data={"x": 0, "y": 21}),
    )
    reading = arcread.read(frame)
    assert (reading.action, reading.level, reading.game_state) == (arcread.Action.click(0, 21), 2, "NOT_FINISHED")
    assert reading.state == first_state("dc22")
    empty = arcread.read(SimpleNamespace(frame=[]))
    assert (empty.status, empty.state, empty.grid, empty.action, empty.level) == ("empty", None, None, None, None)


@pytest.mark.parametrize("game", GAMES)
def test_a_file_and_its_frames_read_as_the_command_does(game):
    lines = rows("parse", recording(game))
    assert [json.loads(reading.to_json()) for reading in arcread.readings(recording(game))] == lines
    in_memory = [json.loads(reading.to_json()) for reading in arcread.readings(frames(game))]
    assert in_memory == [{**line, "source": ""} for line in lines]


def test_overrides():
    assert arcread.read(first_grid("tu93"), game="dc22").status == "unknown"
    assert arcread.read(PICTURE, game="dc22").status == "unknown"
    with pytest.warns(arcread.InputWarning, match="tu93.png"):
        assert arcread.read(PICTURE, palette="cga").status == "unknown"
    box = arcread.read(PICTURE).box
    assert arcread.read(PICTURE, box=box, palette="standard").status == "exact"
    assert arcread.read(PICTURE, box=(box.y, box.x, box.height // 2, box.width // 2)).status != "exact"


def test_all_frames_are_numbered():
    found = [reading for reading in arcread.readings(recording("tu93"), frames="all") if reading.index == 1]
    assert [reading.frame for reading in found] == list(range(len(frames("tu93")[1]["frame"])))


def test_a_damaged_pixel_is_named():
    grid = first_grid("tu93")
    grid[0][1] = 8
    reading = arcread.read(grid)
    assert (reading.status, reading.unexplained) == ("partial", {(0, 1)})


@pytest.mark.parametrize("color", [16, -1, 256 + 5, 2.5, float("nan")])
@pytest.mark.parametrize("form", [list, np.array])
def test_a_pixel_that_is_no_colour_is_never_wrapped_round(form, color):
    grid = first_grid("tu93")
    grid[2][3] = color
    with pytest.raises(arcread.FormatError, match=r"pixel \[2, 3\]"):
        arcread.read(form(grid))


@pytest.mark.parametrize(
    ("screen", "options", "error", "message"),
    [
        ("no-such.png", {}, arcread.FileError, "no-such.png"),
        (f"{PICTURE}\0.txt", {}, arcread.UsageError, "NUL"),
        (b"", {}, arcread.FormatError, "empty"),
        (PICTURE.read_bytes()[:200], {}, arcread.FormatError, "memory"),
        (np.zeros((30, 30), int), {}, arcread.FormatError, r"\(30, 30\)"),
        (np.zeros((0, 5, 3)), {}, arcread.FormatError, "shape"),
        (np.full((80, 80, 3), 300), {}, arcread.FormatError, "0 to 255"),
        ([[0] * 64] * 63 + [[0]], {}, arcread.FormatError, "row 63"),
        ([[[0, 0, 0]], []], {}, arcread.FormatError, "one length"),
        ({"grid": 1}, {}, arcread.FormatError, "frame"),
        (None, {}, TypeError, "NoneType"),
        (PICTURE, {"game": "chess"}, arcread.UsageError, "chess"),
        (PICTURE, {"box": (0, 0, 0, 0)}, arcread.UsageError, "box"),
        (PICTURE, {"palette": "no-such"}, arcread.Error, "no-such"),
    ],
    ids=lambda value: value if isinstance(value, str) and value.isprintable() else "",
)
def test_bad_input_raises(screen, options, error, message):
    with pytest.raises(error, match=message):
        arcread.read(screen, **options)


def test_what_precedes_a_fault_is_delivered(tmp_path):
    datas = steps("tu93", 4)
    datas[2]["frame"][-1][5] = [0]
    found = arcread.readings(write_steps(tmp_path / "run.jsonl", datas))
    assert [next(found).status, next(found).status] == ["exact", "exact"]
    with pytest.raises(arcread.FormatError, match="run.jsonl"):
        next(found)


def test_a_warning_is_a_python_warning_at_the_callers_line(tmp_path):
    path = write_steps(tmp_path / "run.jsonl", steps("tu93", 3))
    path.write_bytes(path.read_bytes()[:-500])
    with pytest.warns(arcread.InputWarning, match="run.jsonl") as caught:
        assert len(list(arcread.readings(path))) == 2
    assert caught[0].filename == __file__
    with warnings.catch_warnings(), pytest.raises(arcread.InputWarning):
        warnings.simplefilter("error")
        list(arcread.readings(path))


def test_readings_and_states_show_in_a_notebook():
    reading = arcread.read(PICTURE)
    assert Image.open(io.BytesIO(reading._repr_png_())).width >= 256
    assert arcread.read(reading.state._repr_png_()).state == reading.state
    assert arcread.read([])._repr_png_() is None


def test_threads_share_states_and_agree():
    grids = [frame["frame"][-1] for game in GAMES for frame in frames(game)[:100]]
    shared = first_state("dc22")

    def work(_):
        return [(arcread.read(grid).state, arcread.step(shared, "up").open) for grid in grids]

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(work, range(4))) == [work(0)] * 4


def test_numpy_and_pillow_are_not_needed():
    script = "import sys, arcread; print(arcread.read(arcread.read(sys.argv[1]).grid).status, *sys.modules)"
    words = subprocess.check_output([sys.executable, "-c", script, PICTURE], env=ENVIRONMENT, text=True).split()
    assert words[0] == "exact"
    assert not {"numpy", "PIL"} & set(words)


@pytest.mark.parametrize("form", [lambda image: image, np.array, lambda image: np.array(image) / 255])
def test_a_transparent_patch_is_in_doubt_as_in_its_file(form, tmp_path):
    image, box = Image.open(PICTURE).convert("RGBA"), arcread.read(PICTURE).box
    assert arcread.read(form(image)).doubt is None
    image.paste(
        (0, 0, 0, 0), (box.x + box.width // 4, box.y + box.height // 4, box.x + box.width // 3, box.y + box.height // 3)
    )
    image.save(tmp_path / "holed.png")
    [line] = rows("parse", tmp_path / "holed.png", status=1)
    with pytest.warns(arcread.InputWarning):
        reading = arcread.read(form(image))
    assert (reading.status, reading.doubt.causes) == ("partial", ("covered",))
    assert reading.doubt.pixels == set(map(tuple, line["doubt"]["pixels"]))
