"""Descriptions, against the text in expected/. There, "# RUN STEP: what it shows" heads a step's text."""

import functools
import json
import re
from pathlib import Path

import pytest
from reporttools import FIXTURES, grid, other_game, output, paint, recording, step, write_run

EXPECTED = Path(__file__).parent / "expected"
RUNS = sorted(f"{path.parent.name}/{path.name.split('.')[0]}" for path in FIXTURES.glob("runs/*/*.recording.*"))
MOST_WORDS = 150


def cases(name):
    found = re.findall(r"(?m)^# (\S+) (\d+): (.*)\n((?:.+\n)+)", (EXPECTED / name).read_text())
    assert found
    return [pytest.param(run, int(index), text, id=f"{run}: {what}") for run, index, what, text in found]


def steps_told(path, *flags, status=0):
    return re.split(r"(?m)^(?=Step \d+: )", output("describe", *flags, path, status=status))


@functools.cache
def told(run):
    return steps_told(recording(run))


def screen_in(text):
    return text[text.index("Game ") :]


@pytest.mark.parametrize(("run", "index", "text"), cases("first-screens.txt"))
def test_each_levels_first_screen(run, index, text):
    assert screen_in(told(run)[index]) == text


def test_no_level_is_left_out():
    firsts = [(run, n) for run in ("tu93/win", "dc22/win") for n, text in enumerate(told(run)) if "Game " in text]
    assert firsts == [case.values[:2] for case in cases("first-screens.txt")]


@pytest.mark.parametrize(("run", "index", "text"), cases("events.txt"))
def test_each_kind_of_event(run, index, text):
    assert told(run)[index].split("Game ")[0] == text


@pytest.mark.parametrize("game", ["tu93", "dc22"])
def test_full_text_and_map(game):
    assert (
        output("describe", "--full", "--map", FIXTURES / f"{game}.png") == (EXPECTED / f"{game}-full.txt").read_text()
    )


@pytest.mark.parametrize("run", RUNS)
def test_real_play_is_brief_plain_and_never_a_surprise(run):
    for text in told(run):
        assert re.fullmatch(r"([A-Z][\w ,;:'-]+[.:]\n)+", text), text
        assert "not what the game's rules" not in text
        assert "Game " not in text or len(screen_in(text).split()) <= MOST_WORDS


def warning_for(text, key):
    """What a screen's description says of a key: "would lose", "may lose", "would clear" or None."""
    found = re.search(rf"(?m)^(Any move|Pressing [^:\n]*\b{key}\b[^:\n]*?) (would lose|may lose|would clear)", text)
    return found and found[2]


@pytest.mark.parametrize("run", RUNS)
def test_warnings_agree_with_what_the_game_did_next(run):
    keys = {1: "up", 2: "down", 3: "left", 4: "right"}
    readings = [json.loads(line) for line in output("parse", recording(run)).splitlines()]
    for text, before, after in zip(steps_told(recording(run), "--full"), readings, readings[1:], strict=False):
        if before["game_state"] == "NOT_FINISHED" and after["action"]["id"] in keys:
            cleared = after["game_state"] == "WIN" or after["level"] > before["level"]
            truth = "would lose" if after["game_state"] == "GAME_OVER" else "would clear" if cleared else None
            assert warning_for(text, keys[after["action"]["id"]]) in (truth, "may lose"), text


def test_a_step_against_the_rules_is_told_without_reasons(tmp_path):
    steps = [step("tu93/win", index) for index in range(2)]
    steps[1]["action_input"]["id"] = 1
    assert steps_told(write_run(tmp_path / "run.jsonl", steps))[1] == (
        "Step 1: up.\n"
        "Gone is the player at row 0, column 0, facing right.\n"
        "Now there is the player at row 0, column 1, facing right.\n"
        "The budget band is at 63 of 64.\n"
        "That is not what the game's rules lead to.\n"
    )


def test_a_move_that_no_key_made_is_told_without_reasons(tmp_path):
    steps = [step("dc22/explore-1", index) for index in range(2)]
    steps[1]["action_input"] = {"id": 6, "data": {"x": 1, "y": 1}}
    assert steps_told(write_run(tmp_path / "run.jsonl", steps))[1] == (
        "Step 1: click at x 1, y 1.\n"
        "It hits no card.\n"
        "The player moves up to row 19, column 5.\n"
        "The budget band is at 63 of 64.\n"
        "That is not what the game's rules lead to.\n"
    )


def test_a_lost_action_is_unknown_or_inferred(tmp_path):
    path = tmp_path / "grids.jsonl"
    path.write_text("".join(json.dumps(grid("tu93/win", index)) + "\n" for index in range(2)))
    news = "The player moves right to row 0, column 1.\nThe budget band is at 63 of 64.\n"
    assert steps_told(path)[1] == "Step 1: unknown action.\n" + news
    assert steps_told(path, "--infer-actions")[1] == "Step 1: right, as inferred.\n" + news


def test_partial_and_empty_steps_are_said_plainly(tmp_path):
    steps = [step("tu93/win", index) for index in range(4)]
    paint(steps[1]["frame"][-1], 7, 2, 3, 1, 2)
    steps[2]["frame"] = []
    _, partial, empty, after = steps_told(write_run(tmp_path / "run.jsonl", steps), status=1)
    assert partial.startswith(
        "Step 1: right.\n"
        "The screen is read only in part, with 2 unexplained pixels in x 3 to 4, y 2.\n"
        "What follows may be wrong.\n"
        "Game tu93, level 0.\n"
    )
    assert empty == "Step 2: down.\nThis step has no screen.\n"
    assert after.startswith("Step 3: down.\nGame tu93, level 0.\nThe player is at row 2, column 1, facing down.\n")


def test_moving_and_missing_screens_are_said_plainly():
    screens = FIXTURES / "screens"
    assert output("describe", screens / "not-a-screen/02.png", status=1) == "No screen was found.\n"
    assert "The screen is caught in the middle of a move.\n" in output("describe", screens / "moving/18.png")


def test_another_game_is_told_by_its_regions(tmp_path):
    steps = [other_game(10), other_game(14), other_game(14), other_game(14, color=12), other_game(14, color=12)]
    paint(steps[4]["frame"][0], 12, 20, 18, 4, 1)
    paint(steps[4]["frame"][0], 9, 40, 10, 1, 1)
    paint(steps[4]["frame"][0], 0, 50, 30, 1, 2)
    assert "".join(steps_told(write_run(tmp_path / "run.jsonl", steps), status=1)) == (
        "This screen is of no game that arcread can read.\n"
        "The level is 0.\n"
        "It has 4 regions of one colour; the largest come first.\n"
        "Blue shape of 4078 pixels at x 0 to 63, y 0 to 63.\n"
        "Red block at x 10 to 13, y 20 to 23.\n"
        "Yellow pixel at x 10, y 40, and 1 more like it.\n"
        "Step 1: right.\n"
        "The red block at x 10 to 13, y 20 to 23 moves 4 right.\n"
        "Step 2: right.\n"
        "Nothing changes.\n"
        "Step 3: right.\n"
        "The red block at x 14 to 17, y 20 to 23 turns orange.\n"
        "Step 4: right.\n"
        "The orange block at x 14 to 17, y 20 to 23 becomes a block at x 14 to 18, y 20 to 23.\n"
        "The yellow pixel at x 10, y 40 is gone.\n"
        "The white block at x 30 to 31, y 50 is new.\n"
    )
