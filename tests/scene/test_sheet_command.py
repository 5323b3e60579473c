"""`arcread sheet`: learning, editing, listing and drawing. test_sheet_format.c has the format's own tests."""

import codecs
import os
import pty
import re
import subprocess
from pathlib import Path

import numpy as np
import pytest
from clitools import ARCREAD, FIXTURES, ROOT, rows, run, write_steps
from PIL import Image
from scenetools import HERO, POST, RGB, RUNS, draw, kind_of, walk

STORED = Path(__file__).with_name("version-1.txt")
BUILT_IN = sorted((ROOT / "sheets").glob("*.txt"))
OTHER_HERO = ["aa1", "a11"]


def learn(*words, status=0):
    done = run("sheet", "learn", *words)
    assert done.returncode == status, done.stderr
    return done.stdout


def saved(path, text):
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return path


@pytest.fixture
def recording(tmp_path):
    return write_steps(tmp_path / "walk-1.jsonl", walk())


def stored_pieces(tmp_path, sheet):
    """Reads a screen that has each thing of the stored sheet, turned, recoloured, scaled or stretched."""
    things = {
        (4, 4): ("hero", ["9.9", "ccc", "9c9"]),
        (4, 12): ("post", ["77", "17"]),
        (4, 20): ("coin", ["..bb..", "..bb..", "bb00bb", "bb00bb", "..bb..", "..bb.."]),
        (4, 32): ("coin", ["0", "b"]),
        (16, 4): ("beam", ["dd11111f", "dd11111f"]),
        (16, 20): ("moss", ["eeee7", "7e..."]),
        (16, 32): ("old gate", ["ff", ".f", "ff"]),
        (30, 4): ("floor", ["2" * 20] * 20),
    }
    grid = np.full((64, 64), 5)
    grid[63] = [14] * 60 + [3] * 4
    for place, (_, picture) in things.items():
        draw(grid, *place, picture)
    [scene] = rows("objects", "--sheet", sheet, write_steps(tmp_path / "screen", [{"frame": [grid.tolist()]}]))
    found = {tuple(o["box"][:2]): (o["kind"], o["rows"]) for o in scene["objects"] if o["role"] != "band"}
    assert found == things
    return scene


def test_a_sheet_of_version_1_opens_and_means_the_same(tmp_path):
    scene = stored_pieces(tmp_path, STORED)
    assert scene["game"] == "stored game"
    assert scene["bands"] == [{"box": [63, 0, 1, 64], "left": 60, "of": 64}]
    assert [o["kind"] for o in scene["objects"] if o["id"] == scene["controlled"]] == ["hero"]
    assert {o["kind"] for o in scene["objects"] if o["role"] == "scenery"} == {"moss", "floor"}


@pytest.mark.parametrize(
    ("version", "colors", "lefts"), [(1, "b 5 c", [60, 60]), (1, "b c 5", [60, 60]), (2, "b c 5", [60, 62])]
)
def test_a_stored_band_whose_colours_are_out_of_order_counts_as_it_did(tmp_path, version, colors, lefts):
    sheet = saved(tmp_path / "sheet.txt", f"arcread sheet {version}\ngame g\nband 63 0 1 64 colors {colors}\n")
    datas = [{"frame": [[[9] * 64] * 63 + [[11] * 60 + [beneath] * 4]]} for beneath in (5, 12)]
    scenes = rows("objects", "--alone", "--sheet", sheet, write_steps(tmp_path / "screens", datas))
    assert [scene["bands"][0]["left"] for scene in scenes] == lefts


def test_counters_are_saved_and_then_count_on_a_lone_screen(tmp_path):
    datas = walk(19)
    for n, data in enumerate(datas):
        grid = np.array(data["frame"][0])
        grid[1:3, 4 : 4 + 3 * (4 - (n > 2) - (n > 9))] = [8, 8, 5] * (4 - (n > 2) - (n > 9))
        grid[59 : 59 - 2 * (20 - n) : -2, 62] = 11
        data["frame"] = [grid.tolist()]
    recording = write_steps(tmp_path / "run.jsonl", datas)
    text = learn("--sheet", "none", recording)
    assert "\ncounter 1 4 2 2 right 3 of 4 color 8\n" in text
    assert "\ncounter 59 62 1 1 up 2 of 20 color b budget\n" in text
    sheet = saved(tmp_path / "sheet.txt", text)
    assert learn("--sheet", sheet, recording) == text
    scenes = rows("objects", "--alone", "--sheet", sheet, recording)
    counts = [{counter["color"]: counter["left"] for counter in scene["counters"]} for scene in scenes]
    assert counts == [{8: 4 - (n > 2) - (n > 9), 11: 20 - n} for n in range(19)]
    assert scenes[10]["key"] == scenes[18]["key"]  # once round the square, with the same lives
    assert scenes[1]["key"] != scenes[9]["key"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("1 4 2 2 across 3 of 4 color 8", 'such as "right 3 of 5 color 8"'),
        ("1 4 2 2 right 3 of 4", 'such as "right 3 of 5 color 8"'),
        ("1 4 2 2 right 1 of 4 color 8", "from 2 to 63"),
        ("1 4 2 2 left 3 of 4 color 8", "off the screen"),
        ("\ncounter ".join(["1 4 2 2 right 3 of 4 color 8"] * 9), "limit of 8 counters"),
    ],
)
def test_a_wrong_counter_is_refused_with_its_cause(tmp_path, recording, line, cause):
    sheet = saved(tmp_path / "sheet.txt", f"arcread sheet 2\ngame g\ncounter {line}\n")
    done = run("objects", "--sheet", sheet, recording)
    assert done.returncode == 2
    assert cause in done.stderr


SAVINGS = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "byte-order mark": lambda text: codecs.BOM_UTF8 + text[text.index("arcread sheet") :].encode(),
    "utf-16": lambda text: text.encode("utf-16"),
    "upper case": str.upper,
    "blank lines": lambda text: text.replace("\n", "\n \n\n"),
    "tabs": lambda text: text.replace("  ", "\t").replace("\n", " \t\n"),
    "no indent": lambda text: re.sub(r"(?m)^ +", "", text),
    "no last newline": str.rstrip,
    "british": lambda text: text.replace("colors", "colours"),
    "commas": lambda text: text.replace("63 0 1 64", "63, 0, 1, 64"),
}


@pytest.mark.parametrize("saving", SAVINGS)
def test_a_sheet_opens_as_editors_save_it(tmp_path, recording, saving):
    sheet = saved(tmp_path / "sheet.txt", SAVINGS[saving](STORED.read_text()))
    assert stored_pieces(tmp_path, sheet) == stored_pieces(tmp_path, STORED)
    learn("--sheet", sheet, write_steps(recording, walk(hero=OTHER_HERO)), "-o", sheet)
    assert stored_pieces(tmp_path, sheet) == stored_pieces(tmp_path, STORED)


def test_what_is_learnt_reads_a_lone_screen(tmp_path, recording):
    assert learn(recording, "-o", tmp_path / "sheet") == ""
    scene = rows("objects", "--alone", "--sheet", tmp_path / "sheet", recording)[5]
    assert scene["game"] == "walk"
    assert [o["rows"] for o in scene["objects"] if o["id"] == scene["controlled"]] == [HERO]
    assert f"piece {kind_of(scene, POST)} as-seen\n" in (tmp_path / "sheet").read_text(), "what stood still is there to name"
    assert scene["bands"] == [{"box": [63, 0, 1, 64], "left": 59, "of": 64}]


def test_learning_again_keeps_edits_and_adds_what_is_new(tmp_path, recording):
    edited = re.sub(r"piece \S+ steered", '# mine\npiece "our hero" steered', learn(recording))
    sheet = saved(tmp_path / "sheet", edited)
    other = write_steps(tmp_path / "other", walk(hero=OTHER_HERO))
    learn("--sheet", sheet, recording, other, "-o", sheet)
    assert sheet.read_text().startswith(edited)
    assert sheet.read_text().count(" steered on 5\n") == 2
    assert kind_of(rows("objects", "--alone", "--sheet", sheet, recording)[0], HERO) == "our hero"
    assert learn("--sheet", sheet, recording, other) == sheet.read_text()


@pytest.mark.parametrize("path", RUNS, ids=lambda path: path.name[:4])
def test_learning_again_from_a_real_run_comes_to_rest(tmp_path, path):
    """Known pieces change how the rest is cut up, so a second pass may still find something."""
    sheet = saved(tmp_path / "sheet", learn(path))
    assert learn(path) == sheet.read_text()
    for _ in range(4):
        learn("--sheet", sheet, path, "-o", sheet)
    assert learn("--sheet", sheet, path) == sheet.read_text()


def test_runs_that_take_turns_teach_the_same(tmp_path):
    pair = [walk(guid="a"), walk(hero=OTHER_HERO, guid="b")]
    mixed = [data for turn in zip(*pair, strict=True) for data in turn]
    assert learn(write_steps(tmp_path / "run", mixed)) == learn(write_steps(tmp_path / "run", pair[0] + pair[1]))


@pytest.mark.parametrize("bad", ["missing", "nonsense", "cut"])
def test_bad_input_is_reported_and_the_rest_is_learnt(tmp_path, recording, bad):
    (tmp_path / "nonsense").write_text("no grids here\n")
    (tmp_path / "cut").write_text('{"data": {"frame": [[[1, 2\n{}\n')
    for inputs in ([recording, tmp_path / bad], [tmp_path / bad, recording]):
        done = run("sheet", "learn", "--name", "walk", *inputs, "-o", tmp_path / "sheet")
        assert done.returncode == 2 and bad in done.stderr
        assert (tmp_path / "sheet").read_text() == learn(recording)
        (tmp_path / "sheet").unlink()


def test_a_sheet_is_left_as_it_was_if_nothing_can_be_learnt(tmp_path, recording):
    sheet = saved(tmp_path / "sheet", "arcread sheet 1\ngame mine\npiece\n")
    for words in (
        ["missing"],
        [FIXTURES / "screens/not-a-screen"],
        ["--sheet", sheet, recording],
        ["--name", 'a"', recording],
    ):
        learn(*words, "-o", sheet, status=2)
        assert sheet.read_text() == "arcread sheet 1\ngame mine\npiece\n"


@pytest.mark.parametrize("name", ["</script><b>", "a\\u0041\\", "%s%n", "$(x) 'y'; #z", "clé-門"])
def test_names_stay_text(tmp_path, recording, name):
    text = learn("--name", name, recording)
    sheet = saved(tmp_path / "sheet", re.sub(r"piece \S+ steered", lambda _: f'piece "{name}" steered', text))
    scene = rows("objects", "--sheet", sheet, recording)[1]
    assert scene["game"] == kind_of(scene, HERO) == scene["events"][0]["kind"] == name
    assert run("sheet", "show", sheet).stdout.count(name) == 2
    assert run("sheet", "show", sheet, "-o", tmp_path / "pieces.png").returncode == 0


@pytest.mark.parametrize("line", [b"piece \x1b[2J", b"piece \xc2\x9b2J", b"\x1b[2J", b"\xc2\x9b2J"])
def test_no_control_character_reaches_the_terminal(tmp_path, line):
    sheet = saved(tmp_path / "sheet", b"arcread sheet 1\ngame a\n" + line + b"\n11\n")
    done = run("sheet", "show", sheet)
    assert done.returncode == 2 and f"{sheet}: line 3: " in done.stderr
    assert (done.stdout + done.stderr).rstrip("\n").isprintable()


def test_the_built_in_sheets_are_listed_and_printed():
    assert [line.split()[0] for line in run("sheet").stdout.splitlines()] == [path.stem for path in BUILT_IN]
    for path in BUILT_IN:
        assert run("sheet", path.stem.upper()).stdout == path.read_text()
        pieces = path.read_text().partition("\npiece ")[2]
        assert not re.search(r"(?m)^(game|background|cell|band|scenery) ", pieces), "games are told by the lines on top"


def test_a_summary_names_the_pieces():
    assert run("sheet", "--sheet", STORED).stdout == "stored game   6 pieces: hero, post, coin, beam, moss, old gate\n"


def test_the_pieces_are_drawn_under_their_names():
    lines = run("sheet", "show", STORED).stdout.splitlines()
    for name, pictures in {"hero": [*HERO, "steered"], "post": ["88 66 77", "8b 6b 71"], "water": ["aa", "aa"]}.items():
        [(y, x)] = [(y, line.index(name)) for y, line in enumerate(lines) if name in line]
        assert [line[x : x + len(row)] for line, row in zip(lines[y + 1 :], pictures, strict=False)] == pictures


def test_a_terminal_gets_colour():
    ours, theirs = pty.openpty()
    with subprocess.Popen([ARCREAD, "sheet", "show", STORED], stdout=theirs, env={"TERM": "xterm"}):
        shown = b""
        while b"water" not in shown or b"scenery\r\n" not in shown[shown.index(b"water") :]:
            shown += os.read(ours, 1 << 16)
    os.close(ours)
    os.close(theirs)
    assert b"\x1b[48;2;%d;%d;%dm" % tuple(RGB[27:30]) in shown


def test_the_png_has_each_piece(tmp_path):
    sheet = saved(tmp_path / "sheet", "arcread sheet 1\ngame a\npiece post\n" + "\n".join(POST))
    assert run("sheet", "show", sheet, "-o", tmp_path / "pieces.png").returncode == 0
    counts = {color: count for count, color in Image.open(tmp_path / "pieces.png").getcolors()}
    assert counts[tuple(RGB[24:27])] == 3 * counts[tuple(RGB[33:36])]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("show", "NAME"),
        ("learn", "RECORDING"),
        ("a b", "--help"),
        ("show nowhere", "no such file"),
        ("none", "no sheet"),
    ],
)
def test_bad_usage(words, cause):
    done = run("sheet", *words.split())
    assert (done.returncode, done.stdout) == (2, "") and cause in done.stderr


@pytest.mark.parametrize("path", RUNS, ids=lambda path: path.name[:4])
def test_a_learnt_sheet_names_all_that_its_recording_showed(tmp_path, path):
    sheet = saved(tmp_path / "sheet", learn("--sheet", "none", path))
    assert {kind for row in rows("world", "--sheet", sheet, path) for kind in row["world"]["unnamed"]} == set()


def test_the_stride_of_the_steered_piece_is_the_cell(recording):
    assert "\ncell 4\n" in learn(recording)
