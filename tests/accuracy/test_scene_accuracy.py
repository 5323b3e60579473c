"""`arcread accuracy` on scenes. In the game here a block of two colours walks right past a post, as a band drains."""

import json

import pytest
from clitools import FIXTURES, run, write_lines, write_steps

STEPS = 41
MEASURES = ["drawn", "told", "moves", "whole", "ids", "steered", "idle", "key"]
PERFECT = dict.fromkeys(MEASURES, 1)


def column(step):
    """Every other key press is lost against nothing, and only drains the band."""
    return (step + 1) // 2 * 3


def scene(step):
    objects = [
        {"id": 1, "box": [20, 30, 3, 1], "rows": ["8", "8", "8"]},
        {"id": 2, "box": [10, column(step), 2, 2], "rows": ["99", "cc"]},
        {"id": 3, "box": [63, 0, 1, 64], "rows": ["b" * (64 - step) + "3" * step]},
    ]
    return {
        "source": "walk.recording.jsonl",
        "index": step,
        "background": 5,
        "objects": objects,
        "events": [{"event": "moved", "id": 2, "by": [0, 3]}] * (step % 2),
        "controlled": 2,
        "key": str(column(step)),
    }


def grid(step):
    pixels = [[5] * 64 for _ in range(64)]
    for thing in scene(step)["objects"]:
        top, left, _, width = thing["box"]
        for y, row in enumerate(thing["rows"], top):
            pixels[y][left : left + width] = [int(digit, 16) for digit in row]
    return pixels


def label(step):
    before, after = ({"box": [10, column(n), 2, 2], "rows": ["##", "##"]} for n in (step - 1, step))
    move = {"by": [0, 3], "steered": True, "parts": [{"piece": 7, "before": before, "after": after}]}
    return {
        "index": step,
        "band": {"box": [63, 0, 1, 64], "rows": ["#" * 64]},
        "moves": [move] * (step % 2) if step else None,
        "unsure": {"before": None, "after": None},
    }


def lay_out(folder, name):
    datas = [{"frame": [grid(n)], "action_input": {"id": "ACTION4" if n else "RESET"}} for n in range(STEPS)]
    write_steps(folder / f"{name}.recording.jsonl", datas)
    write_lines(folder / f"{name}.moves.jsonl", map(label, range(STEPS)))


@pytest.fixture
def scenes(tmp_path):
    lay_out(tmp_path, "walk")
    return [scene(step) for step in range(STEPS)]


def score(folder, scenes, *flags):
    return run("accuracy", "--json", *flags, "--readings", write_lines(folder / "mine.txt", scenes), folder)


def means(done):
    assert (done.returncode, done.stderr) == (0, "")
    return {name: json.loads(done.stdout)["scenes"]["mean"][name] for name in MEASURES}


def test_a_perfect_tracker_scores_one(tmp_path, scenes):
    assert means(score(tmp_path, scenes)) == PERFECT
    table = run("accuracy", "--readings", tmp_path / "mine.txt", tmp_path).stdout.splitlines()
    assert table[0].split()[:8] == MEASURES
    assert table[-1].split() == ["1.000"] * 8 + ["-", "mean"]


@pytest.mark.parametrize("sheet", [[], ["--sheet", "none"]])
def test_own_scenes_score_as_what_objects_prints(tmp_path, sheet):
    printed = run("objects", *sheet, FIXTURES / "games" / "ls20.recording.jsonl.gz").stdout
    theirs = run("accuracy", "--json", "--game", "ls20", "--readings", "-", FIXTURES, input=printed)
    own = run("accuracy", "--json", "--game", "ls20", *sheet, FIXTURES)
    assert means(own) == means(theirs)
    assert means(own)["drawn"] == 1
    assert json.loads(own.stdout)["scenes"]["mean"]["game"] == (None if sheet else 1)


def split_the_block(row):
    block = row["objects"][1]
    y, x, _, _ = block["box"]
    row["objects"][1:2] = [{**block, "rows": ["99"]}, {"id": 4, "box": [y + 1, x, 1, 2], "rows": ["cc"]}]
    row["events"] += [{**event, "id": 4} for event in row["events"]]


def new_ids_each_step(row):
    row["objects"][1]["id"] = row["controlled"] = 10 + row["index"]
    for event in list(row["events"]):
        event["id"] = 10 + row["index"]
        row["events"].append({"event": "vanished", "id": 9 + row["index"]})


def displace(by):
    return lambda row: [event.update(by=by) for event in row["events"]]


@pytest.mark.parametrize(
    ("fault", "figures"),
    [
        (lambda row: row.update(background=4), {"drawn": 0}),
        (lambda row: row.update(events=[]), {"told": 0.5, "moves": 0, "ids": None}),
        (lambda row: row["events"].append({"event": "moved", "id": 1, "by": [1, 0]}), {"told": 0, "moves": 0.5}),
        (displace([1, 4]), {}),
        (displace([0, 5]), {"moves": 0, "ids": None}),
        (split_the_block, {"moves": 0, "whole": 0, "ids": None}),
        (new_ids_each_step, {"ids": 0}),
        (lambda row: row.update(controlled=1), {"steered": 0}),
        (lambda row: row.update(key=row["index"]), {"idle": 0}),
        (lambda row: row.update(key="same"), {"key": 0}),
    ],
)
def test_a_fault_shows_in_its_own_measure(tmp_path, scenes, fault, figures):
    for row in scenes:
        fault(row)
    assert means(score(tmp_path, scenes)) == PERFECT | figures


@pytest.mark.parametrize("value", [None, -1e300, "x", [], [None], [[]], {"a": 1}, [{"box": [-9e9, 1e9], "rows": [1]}]])
@pytest.mark.parametrize("key", ["objects", "events", "bands", "background", "controlled"])
def test_a_scene_of_any_shape_is_scored(tmp_path, scenes, key, value):
    for row in scenes[1:]:
        row[key] = value
    assert means(score(tmp_path, scenes))["key"] == 1


def test_a_step_without_a_scene_is_wrong(tmp_path, scenes):
    assert means(score(tmp_path, scenes[:-1]))["drawn"] == pytest.approx(40 / 41, abs=1e-6)


def test_scenes_without_a_source_need_a_single_run(tmp_path, scenes):
    lay_out(tmp_path, "other")
    for row in scenes:
        del row["source"]
    done = score(tmp_path, scenes)
    assert done.returncode == 2
    assert 'no "source"' in done.stderr
    assert means(score(tmp_path, scenes, "--game", "walk")) == PERFECT


def test_a_damaged_line_is_named(tmp_path, scenes):
    path = tmp_path / "walk.moves.jsonl"
    path.write_text("\ufeff\n" + path.read_text().replace("\n", "\r\n\r\n")[:-30])
    done = score(tmp_path, scenes)
    assert done.returncode == 2
    assert f"walk.moves.jsonl: line {2 * STEPS}" in done.stderr
