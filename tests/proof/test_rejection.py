"""What is false is not proved: Lean rejects the file, or the command writes none."""

import re

import pytest
from leantools import GAMES, THEOREMS, arcread, check, excerpt, proof_of, recording, write_steps

STEP = 3  # a key that moves the player, in both games


def change_step(text, pattern, change):
    """Changes the first match of a pattern from the definition of STEP on."""
    at = text.index(f"\ndef step{STEP} ")
    changed = text[:at] + re.sub(pattern, change, text[at:], count=1)
    assert changed != text
    return changed


def change_pixel(text):
    return change_step(text, r"(some 0x.{2000})(.)", lambda found: f"{found[1]}{int(found[2], 16) ^ 1:x}")


def change_state(text):
    """Moves the player, which is the world's last cell, one column."""
    return change_step(text, r"(.*⟨\d+, )(\d+)(⟩,)", lambda found: f"{found[1]}{int(found[2]) + 1}{found[3]}")


def change_action(text):
    return change_step(text, r"\.key \.(\w+)", lambda found: ".key .down" if found[1] == "up" else ".key .up")


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    ("change", "still_true"),
    [(change_pixel, {"consistent", "faithful"}), (change_state, set()), (change_action, {"readings"})],
)
def test_lean_rejects_one_change(game, change, still_true, tmp_path):
    text = proof_of(write_steps(tmp_path / "run.jsonl", excerpt(game, 0, 5)))
    verdict = check(change(text), tmp_path, THEOREMS)
    assert not verdict.accepted
    assert verdict.proved() == still_true, verdict.output
    assert f"step {STEP}: " in verdict.output


@pytest.mark.parametrize("game", GAMES)
def test_lean_rejects_a_recording_with_a_screen_out_of_place(game, tmp_path):
    steps = excerpt(game, 0, 6)
    steps[STEP]["frame"] = steps[5]["frame"]
    verdict = check(proof_of(write_steps(tmp_path / "run.jsonl", steps)), tmp_path, THEOREMS)
    assert not verdict.accepted
    assert verdict.proved() == {"readings"}, verdict.output


def test_lean_rejects_a_win_that_was_not_earned(tmp_path):
    steps = excerpt("tu93", 0, 4)
    steps[-1].update(state="WIN", levels_completed=1)
    verdict = check(proof_of(write_steps(tmp_path / "run.jsonl", steps)), tmp_path, [*THEOREMS, "L0_winnable"])
    assert verdict.proved() == {"readings"}, verdict.output


def assert_refused(path, message):
    done = arcread("lean", path)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr


@pytest.mark.parametrize("game", GAMES)
def test_a_screen_that_is_not_read_exactly_is_refused(game, tmp_path):
    steps = excerpt(game, 0, 5)
    steps[STEP]["frame"][-1][0][0] = 7
    assert_refused(write_steps(tmp_path / "run.jsonl", steps), f"step {STEP}: the screen was not read exactly")


def test_a_missing_screen_is_refused(tmp_path):
    steps = excerpt("tu93", 0, 5)
    steps[STEP]["frame"] = []
    assert_refused(write_steps(tmp_path / "run.jsonl", steps), f"step {STEP + 1}: the screen before it is missing")


def test_two_games_are_refused(tmp_path):
    steps = excerpt("tu93", 0, 2) + excerpt("dc22", 0, 2)
    assert_refused(write_steps(tmp_path / "run.jsonl", steps), "another run begins here")


def test_stored_readings_are_refused(tmp_path):
    path = tmp_path / "readings.jsonl"
    path.write_text(arcread("parse", recording("dc22")).stdout)
    assert_refused(path, "step 0: it is a stored reading")
