"""The command on the tu93 fixtures: tracking, both rule sets, plans, and a GIF that has lost its actions."""

import gzip
import json
import os
import subprocess
from itertools import pairwise
from pathlib import Path

import pytest
from PIL import Image

ROOT = Path(__file__).resolve().parents[3]
RUNS = ROOT / "fixtures/runs/tu93"
NAMES = ["win", "explore-1", "novel-1", "explore-2b534c15"]
COLORS = (
    "FFFFFF CCCCCC 999999 666666 333333 000000 E53AA3 FF7BCC F93C31 1E93FF 88D8F1 FFDC00 FF851B 921231 4FCC30 A356D6"
)


def arcread(*arguments, status=0):
    command = os.environ.get("ARCREAD", ROOT / "build/arcread")
    done = subprocess.run([command, *map(str, arguments)], capture_output=True, text=True, check=False)
    assert done.returncode == status, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


def recording(name):
    return RUNS / f"{name}.recording.jsonl.gz"


def lines_of(path):
    with gzip.open(path) as lines:
        return [json.loads(line) for line in lines]


def unordered(value):
    return sorted(value, key=json.dumps) if value and isinstance(value[0], dict) else value


@pytest.mark.parametrize("name", NAMES)
def test_tracking_gives_the_labels(name):
    readings = arcread("parse", "--track", recording(name))
    labels = lines_of(RUNS / f"{name}.labels.jsonl.gz")
    assert len(readings) == len(labels)
    for reading, label in zip(readings, labels):
        assert reading["state"] == label["state"], label["index"]
        if label["state"]:
            for key in ("target", "sentries", "patrols", "chasers"):
                assert unordered(reading["hidden"][key]) == unordered(label["hidden"][key]), label["index"]
            low, high = reading["hidden"]["steps_left"] or (0, 255)
            assert low <= label["hidden"]["steps_left"] <= high


def test_no_exact_rule_fails_and_each_applies():
    lines = arcread("check", "--json", *map(recording, NAMES))
    applied = {rule for line in lines for rule, verdict in line["verdicts"].items() if verdict == "TRUE"}
    assert applied == set(lines[0]["verdicts"])


@pytest.mark.parametrize(
    ("name", "differences"),
    [
        ("win", {115: "sentry_holds"}),
        ("explore-1", {960: "sentry_holds", 1399: "reach_target"}),
        ("novel-1", {18: "chaser_steps", 42: "chaser_steps", 72: "chaser_steps", 87: "game_over_iff"}),
        ("novel-1", {309: "patrol_walks", 444: "game_over_iff", 474: "chaser_steps"}),
    ],
)
def test_the_published_model_fails_where_it_differs(name, differences):
    lines = arcread("check", "--json", "--rules", "published", recording(name), status=1)
    verdicts = {line["index"]: line["verdicts"] for line in lines}
    for index, rule in differences.items():
        assert verdicts[index][rule] == "FALSE"
    for rule in ("player_moves", "hud_drains", "hud_refills", "board_static"):
        assert {verdict[rule] for verdict in verdicts.values()} == {"TRUE", "NA"}


def test_the_shortest_plans_of_the_published_levels():
    plans = arcread("solve", "--json", recording("win"))
    assert [len(line["plan"]) for line in plans] == [18, 10, 19, 17, 29, 28, 14, 21, 29]


def test_no_plan_is_longer_than_the_attempt_that_cleared_its_level():
    attempts, level, length = [], 0, 0
    for reading in arcread("parse", recording("novel-1")):
        length = length + 1 if reading["action"]["id"] else 0
        if length and reading["state"] and (reading["level"] > level or reading["game_state"] == "WIN"):
            attempts.append(length)
            length = 0
        level = reading["level"]
    plans = [len(line["plan"]) for line in arcread("solve", "--json", recording("novel-1"))]
    assert len(plans) == len(attempts) == 15
    assert all(plan <= attempt for plan, attempt in zip(plans, attempts))


def write_gif(steps, path):
    pictures = []
    for grid in (grid for step in steps for grid in step["frame"]):
        picture = Image.frombytes("P", (64, 64), bytes(pixel for row in grid for pixel in row))
        picture.putpalette(bytes.fromhex(COLORS))
        pictures.append(picture)
    pictures[0].save(path, save_all=True, append_images=pictures[1:], duration=20, optimize=False)


@pytest.mark.parametrize("name", ["win", "explore-2b534c15"])
def test_a_gif_of_every_grid_gives_the_actions_back(name, tmp_path):
    steps = [line["data"] for line in lines_of(recording(name))]
    steps[0]["frame"] = steps[0]["frame"][-1:]
    gif = tmp_path / "run.gif"
    write_gif(steps, gif)
    played = [reading for reading in arcread("parse", recording(name)) if reading["state"]]
    changes = [(a, b) for a, b in pairwise(played) if a["state"] != b["state"]]

    assert len(arcread("check", "--json", gif)) == len(changes)
    inferred = arcread("check", "--json", "--infer-actions", gif)
    assert len(inferred) == len(changes)
    for line, (before, after) in zip(inferred, changes):
        against_a_wall = after["action"]["id"] and before["state"]["player"] == after["state"]["player"]
        assert line["action"] == after["action"] or against_a_wall
