"""The command on the dc22 fixtures: tracking, rules, plans, JSON, and input that has lost its actions."""

import gzip
import json
import os
import subprocess
from pathlib import Path

import pytest
from PIL import Image

ROOT = Path(__file__).resolve().parents[3]
NAMES = ["win", "explore-1", "explore-2", "novel-1"]
RECORDINGS = {name: ROOT / f"fixtures/runs/dc22/{name}.recording.jsonl.gz" for name in NAMES}
COLORS = (
    "FFFFFF CCCCCC 999999 666666 333333 000000 E53AA3 FF7BCC F93C31 1E93FF 88D8F1 FFDC00 FF851B 921231 4FCC30 A356D6"
)


def run(*arguments, feed=None):
    command = [os.environ.get("ARCREAD", ROOT / "build/arcread"), *map(str, arguments)]
    return subprocess.run(command, input=feed, capture_output=True, text=True, check=False)


def results(*arguments, feed=None, status=0):
    done = run(*arguments, feed=feed)
    assert done.returncode == status, done.stderr or [line for line in done.stdout.splitlines() if "FALSE" in line][:3]
    return [json.loads(line) for line in done.stdout.splitlines()]


def unzipped(path):
    return [json.loads(line) for line in gzip.decompress(path.read_bytes()).splitlines()]


def labels(name):
    return unzipped(RECORDINGS[name].with_name(f"{name}.labels.jsonl.gz"))


@pytest.fixture(scope="module")
def win_states():
    return [reading["state"] for reading in results("parse", RECORDINGS["win"])]


@pytest.mark.parametrize("name", NAMES)
def test_tracking_gives_the_labels(name):
    for reading, label in zip(results("parse", "--track", RECORDINGS[name]), labels(name), strict=True):
        if label["state"]:
            hidden, truth = reading["hidden"], label["hidden"]
            for key in ("goal", "under", "rise"):
                assert hidden[key] == truth[key], label["index"]
            for key in ("open", "bars"):
                assert reading["state"][key] == label["state"][key], label["index"]
            low, high = hidden["steps_left"] or (0, 1024)
            assert low <= truth["steps_left"] <= high


def test_the_board_is_learnt():
    board = results("parse", "--track", RECORDINGS["win"])[-1]["hidden"]["board"]
    assert board["tracks"] == [[27, 3, 10], [28, 3, 10], [29, 3, 10]]
    assert board["cyc_site"] == [24, 9]
    assert [16, 0] in board["unmodeled"]


def test_no_exact_rule_fails_and_each_applies():
    lines = results("check", "--json", *RECORDINGS.values())
    applied = {rule for line in lines for rule, verdict in line["verdicts"].items() if verdict == "TRUE"}
    assert applied == set(lines[0]["verdicts"])


@pytest.mark.parametrize("name", NAMES)
def test_states_with_only_the_shared_keys_can_be_checked(name):
    readings = results("parse", RECORDINGS[name])
    feed = "".join(json.dumps({**r, "state": label["state"]}) + "\n" for r, label in zip(readings, labels(name)))
    assert len(results("check", "--json", "-", feed=feed)) == len(readings) - 1


def test_plans_are_shortest():
    plans = results("solve", "--json", RECORDINGS["win"])
    assert [len(line["plan"]) for line in plans] == [20, 42, 45, 62, 108, 139]


def test_a_lone_screen_says_what_it_lacks(win_states):
    (line,) = results("solve", "--json", "-", feed=json.dumps(win_states[62]), status=1)
    assert line["status"] == "undecided"
    assert "the card of the icon at [21, 8]" in line["note"]


def test_actions_are_recovered_from_a_gif(tmp_path):
    pictures = []
    for line in unzipped(RECORDINGS["win"]):
        for grid in line["data"]["frame"]:
            picture = Image.frombytes("P", (64, 64), bytes(pixel for row in grid for pixel in row))
            picture.putpalette(bytes.fromhex(COLORS))
            pictures.append(picture.resize((128, 128)))
    pictures[0].save(tmp_path / "win.gif", save_all=True, append_images=pictures[1:])
    lines = results("check", "--json", "--infer-actions", tmp_path / "win.gif")
    real = [reading["action"] for reading in results("parse", RECORDINGS["win"])[1:]]
    # The clicks that cycle the pad beneath the player change the band at most, so they cannot be recovered.
    visible = [action["id"] for action in real if action != {"id": 6, "x": 51, "y": 49}]
    found = iter(line["action"]["id"] for line in lines)
    assert all(action in found for action in visible)
    assert len(lines) <= len(real)


def test_moving_the_player_moves_it_and_open_is_worked_out(win_states):
    moved = {**win_states[0], "me": [19, 4], "open": []}
    grid = run("render", "--format", "hex", "-", feed=json.dumps(moved)).stdout
    (reading,) = results("parse", "-", feed=grid)
    assert reading["state"] == {**win_states[0], "me": [19, 4]}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"me": [32, 0]}, '"me" must be'),
        ({"pads": [{"cell": [1, 1], "pair": 4}]}, 'pads[0]: "pair"'),
        ({"pads": [{"cell": [1, 1], "pair": 0}] * 17}, "the limit on a screen is 16"),
        ({"hubs": [{"cell": [9, 9], "color": 13, "arms": [[1, 1]]}]}, '"arms" must be'),
        ({"icons": [{"cells": [], "color": 8}]}, '"cells" must be'),
        ({"cards": [{"box": [1, 50, 4, 4], "color": 9, "kind": "hat"}]}, "5 high and 13 wide"),
        ({"floor": [[1, 2, 2, 2]]}, "whole cells"),
        ({"rod": {"at": [3, 4]}}, "the corner of a cell"),
    ],
)
def test_a_bad_state_is_refused(win_states, change, message):
    done = run("render", "--format", "hex", "-", feed=json.dumps({**win_states[0], **change}))
    assert done.returncode == 2
    assert message in done.stderr
