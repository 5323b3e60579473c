"""`arcread accuracy`, on its own readings and on another parser's."""

import copy
import gzip
import json
import os
import re
import shutil
import subprocess
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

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


def test_all_the_fixtures_are_read_right():
    result, done = score(FIXTURES)
    labels = sum(len(gzip.decompress(path.read_bytes()).splitlines()) for path in FIXTURES.rglob("*labels.jsonl.gz"))
    assert (result["right"], result["wrong"], done.returncode, done.stderr) == (labels, 0, 0, "")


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
    assert report.endswith("6 of 8 right; 1 WRONG BUT CALLED EXACT\n")


@pytest.fixture(scope="module")
def faulty(tmp_path_factory):
    """The labels of a whole run with three faults planted, and how many screens each spoils."""
    rows, spoilt = [], Counter()
    with gzip.open(FIXTURES / "runs/tu93/win.labels.jsonl.gz") as lines:
        for row in map(json.loads, lines):
            state = row["state"]
            spoilt["tu93.chasers[].alert"] += any(chaser["alert"] for chaser in state["chasers"])
            spoilt["tu93.patrols: missing"] += bool(state["patrols"])
            spoilt["tu93.hud"] += state["hud"] == 64
            state["chasers"] = [{**chaser, "alert": False} for chaser in reversed(state["chasers"])]
            state["patrols"] = state["patrols"][1:]
            state["hud"] = min(state["hud"], 63)
            rows.append({"source": "win.recording.jsonl", "index": row["index"], "state": state})
    folder = tmp_path_factory.mktemp("faulty")
    for path in FIXTURES.glob("runs/tu93/win.*"):
        shutil.copy(path, folder)
    write_lines(folder / "mine.jsonl", rows)
    return folder, spoilt


def test_misses_are_grouped_by_cause_with_values(faulty):
    folder, spoilt = faulty
    result = json.loads(accuracy("--json", "--readings", folder / "mine.jsonl", folder).stdout)
    assert [(cause["cause"], cause["count"]) for cause in result["causes"]] == spoilt.most_common()
    assert len(result["misses"]) == result["wrong"] > 20
    first = {"cause": "tu93.hud", "path": "hud", "expected": 64, "got": 63}
    assert (result["misses"][0]["index"], result["misses"][0]["differences"]) == (0, [first])
    report = accuracy("--readings", folder / "mine.jsonl", folder).stdout
    assert "chasers[0].alert: expected true, got false\n" in report
    assert re.search(r"patrols\[0\]: expected \{.*\}, got nothing\n", report)


def test_each_cause_is_drawn_with_its_objects_marked(faulty, tmp_path):
    folder, spoilt = faulty
    done = accuracy("--readings", folder / "mine.jsonl", "--overlays", tmp_path, folder)
    assert "3 pictures written" in done.stderr
    marked = {}
    for cause, path in zip(dict(spoilt.most_common()), sorted(tmp_path.iterdir()), strict=True):
        pixels = np.asarray(Image.open(path).convert("RGB"))
        screens = np.array_split(pixels[110:-150, 30:-30], 2, axis=1)
        marks = [(0x7B, 0xE4, 0x95), (0xFF, 0x8F, 0xA3)]
        marked[cause] = [(screen[:, 30:-30] == mark).all(axis=2).any() for screen, mark in zip(screens, marks)]
    assert marked == {
        "tu93.chasers[].alert": [True, True],
        "tu93.patrols: missing": [True, False],
        "tu93.hud": [False, False],
    }


def test_overlays_say_when_there_is_nothing_to_draw(tmp_path, readings):
    done = accuracy("--overlays", tmp_path / "misses", tmp_path)
    assert (done.returncode, list((tmp_path / "misses").iterdir())) == (0, [])
    assert "no state was wrong" in done.stderr


@pytest.mark.parametrize(
    ("change", "example"),
    [
        (lambda row: row.update(state=None), 'status: expected "exact", got "unknown"'),
        (lambda row: row["state"].update(game="tu93", hud=1), 'game: expected "dc22", got "tu93"'),
        (lambda row: row["state"].pop("goal"), "goal: expected [10, 12], got nothing"),
        (lambda row: row["state"]["open"].append([0, 0]), "open: expected nothing, got [0, 0]"),
        (lambda row: row["state"]["cards"][1].update(kind="<b>"), 'cards[1].kind: expected "hat", got "<b>"'),
        (lambda row: row.update(index=99), 'status: expected "exact", got nothing'),
    ],
)
def test_one_fault_is_one_cause(tmp_path, readings, change, example):
    change(readings[STEPS])
    assert [cause["example"] for cause in score(tmp_path, readings)[0]["causes"]] == [example]


def test_a_parser_of_one_game_is_scored_on_that_game(tmp_path, readings):
    write_lines(tmp_path / "mine.jsonl", readings[:STEPS])
    done = accuracy("--game", "tu93", "--readings", tmp_path / "mine.jsonl", tmp_path)
    assert (done.stdout.splitlines()[-1], done.returncode) == (f"{STEPS} of {STEPS} right", 0)
    done = accuracy("--game", "tu39", tmp_path)
    assert done.returncode == 2
    assert 'no labels of the game "tu39"' in done.stderr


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


def causes_of(folder, game, change):
    """The causes of the misses when every label of a game's win is changed so."""
    for path in FIXTURES.glob(f"runs/{game}/win.*"):
        shutil.copy(path, folder)
    with gzip.open(folder / "win.labels.jsonl.gz") as lines:
        rows = [{**json.loads(line), "source": "win.recording.jsonl"} for line in lines]
    for row in rows:
        change(row["state"])
    return {cause["cause"] for cause in score(folder, rows)[0]["causes"]}


def misplace_me(state):
    if state["me"] in state["open"]:
        state["open"].remove(state["me"])  # which a parser may do
    state["me"] = state["open"][0]


def transpose_sentries(state):
    for sentry in state["sentries"]:
        sentry["cell"].reverse()
    state["sentries"].sort(key=lambda sentry: sentry["cell"])


def turn_sentries(state):
    turned = {"up": "down", "down": "up", "left": "right", "right": "left"}
    state["sentries"] = [{**sentry, "facing": turned[sentry["facing"]]} for sentry in reversed(state["sentries"])]


@pytest.mark.parametrize(
    ("game", "change", "cause"),
    [
        ("dc22", lambda state: state["me"].reverse(), "dc22.me"),
        ("dc22", lambda state: state.update(me=None), "dc22.me"),
        ("dc22", misplace_me, "dc22.me"),
        ("tu93", transpose_sentries, "tu93.sentries[].cell"),
        ("tu93", turn_sentries, "tu93.sentries[].facing"),
    ],
)
def test_a_fault_throughout_a_run_brings_no_other_cause(tmp_path, game, change, cause):
    assert causes_of(tmp_path, game, change) == {cause}


def test_a_misplaced_player_does_not_change_places_with_a_lookalike(tmp_path, readings):
    label = {**readings[0]["state"], "player": [1, 1], "facing": "up"}
    label["lookalikes"] = [{"cell": [2, 2], "facing": "left"}]
    write_lines(tmp_path / "tu93/win.labels.jsonl", [{"index": 0, "state": label}])
    readings[0]["state"] = {**label, "player": [3, 3]}
    assert [cause["cause"] for cause in score(tmp_path, readings)[0]["causes"]] == ["tu93.player"]
