"""`arcread accuracy`, on its own readings and on another parser's."""

import copy
import gzip
import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

ARCREAD = os.environ.get("ARCREAD", "build/arcread")
FIXTURES = Path(__file__).resolve().parents[2] / "fixtures"
STEPS = 4


def head(path):
    with gzip.open(path, "rt") as lines:
        return [next(lines) for _ in range(STEPS)]


def write_lines(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))


def accuracy(*arguments):
    return subprocess.run([ARCREAD, "accuracy", *arguments], capture_output=True, text=True, check=False)


def score(folder, readings=None):
    if readings:
        write_lines(folder / "mine.jsonl", readings)
    done = accuracy("--json", *(["--readings", folder / "mine.jsonl"] if readings else []), folder)
    return json.loads(done.stdout), done


@pytest.fixture
def readings(tmp_path):
    """Lays out the first steps of both wins, and gives their labels as a perfect parser's readings."""
    rows = []
    for game in ("tu93", "dc22"):
        (tmp_path / game).mkdir()
        for kind in ("recording", "labels"):
            lines = head(FIXTURES / "runs" / game / f"win.{kind}.jsonl.gz")
            (tmp_path / game / f"win.{kind}.jsonl").write_text("".join(lines))
        source = f"C:\\data\\{game}\\win.recording.jsonl.gz"
        rows += [{"source": source, "index": row["index"], "state": row["state"]} for row in map(json.loads, lines)]
    return rows


def test_own_readings_are_right(tmp_path, readings):
    result, done = score(tmp_path)
    assert (result["right"], result["wrong"], done.returncode) == (len(readings), 0, 0)
    assert result["groups"]["tu93/win.recording.jsonl"] == {"right": STEPS, "wrong": 0}
    assert result["fields"]["redraw"]["right"] == len(readings)


def test_order_further_keys_and_number_types_do_not_count(tmp_path, readings):
    for state in (row["state"] for row in readings):
        state.update(note="mine", hud=float(state["hud"]))
        state.get("cells", state.get("open")).reverse()
        for card in state.get("cards", []):
            card["confidence"] = 1
    assert score(tmp_path, readings[::-1])[0]["wrong"] == 0


def test_precision_recall_and_a_wrong_state_called_exact(tmp_path, readings):
    cells = sum(len(row["state"].get("cells", [])) for row in readings)
    readings[1]["state"]["cells"][:2] = [[9, 9]]
    readings[2]["state"]["origin"] = [1, 2]
    readings[2]["status"] = "partial"
    result, done = score(tmp_path, readings)
    assert (result["wrong"], result["wrong_but_exact"], done.returncode) == (2, 1, 1)
    field = result["fields"]["tu93.cells"]
    assert (field["found"], field["false"], field["missed"]) == (cells - 2, 1, 2)
    assert field["recall"] == pytest.approx((cells - 2) / cells, abs=1e-4)
    assert [miss["wrong"] for miss in result["misses"]] == ["cells", "status, origin"]
    report = accuracy("--readings", tmp_path / "mine.jsonl", tmp_path).stdout
    assert "index 1: cells  WRONG BUT CALLED EXACT" in report


def test_a_place_keeps_its_order(tmp_path, readings):
    readings[STEPS]["state"]["cards"][0]["box"].reverse()
    assert [miss["wrong"] for miss in score(tmp_path, readings)[0]["misses"]] == ["cards"]


def test_a_namesake_in_another_folder_is_no_match(tmp_path, readings):
    result, _ = score(tmp_path, readings[:STEPS])
    assert [miss["wrong"] for miss in result["misses"]] == ["no reading"] * STEPS
    assert result["wrong_but_exact"] == 0


@pytest.mark.parametrize("source", ["win.recording.jsonl", "-", None])
def test_the_game_settles_a_name_without_a_folder(tmp_path, readings, source):
    assert score(tmp_path, [{**row, "source": source} for row in readings])[0]["wrong"] == 0


@pytest.mark.parametrize("value", [None, 7, "x", [], [None], [[]], {"cell": 1}, [{"cell": "x"}]])
def test_a_state_of_any_shape_is_only_wrong(tmp_path, readings, value):
    for row in readings:
        row["state"] = {key: copy.deepcopy(value) for key in row["state"]}
    result, done = score(tmp_path, readings)
    assert (result["wrong"], done.returncode) == (len(readings), 1)


def test_pictures_are_scored_by_grid_and_state(tmp_path):
    with gzip.open(FIXTURES / "screens" / "labels.jsonl.gz") as lines:
        label = next(row for row in map(json.loads, lines) if row["file"].startswith("clean/"))
    (tmp_path / "clean").mkdir()
    shutil.copy(FIXTURES / "screens" / label["file"], tmp_path / label["file"])
    other_grid = {**label, "grid": ["f" * 64] * 64}
    write_lines(tmp_path / "labels.jsonl", [label, other_grid, {**label, "state": None}])
    result, _ = score(tmp_path)
    assert result["groups"] == {"clean": {"right": 1, "wrong": 2}}
    assert [(miss["wrong"], miss["called_exact"]) for miss in result["misses"]] == [
        ("grid", False),
        ("status", True),
    ]


def test_a_missing_input_is_an_error_and_the_rest_is_scored(tmp_path, readings):
    (tmp_path / "dc22" / "win.recording.jsonl").unlink()
    result, done = score(tmp_path)
    assert (result["right"], result["wrong"], done.returncode) == (STEPS, len(readings) - STEPS, 2)
    assert "No such file" in done.stderr


def test_a_folder_without_labels_is_an_error(tmp_path):
    done = accuracy(tmp_path)
    assert done.returncode == 2
    assert "no labels" in done.stderr
