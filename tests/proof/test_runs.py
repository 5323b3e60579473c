"""Lean accepts the proofs of true recordings."""

import gzip
import json
import re

import pytest
from leantools import GAMES, THEOREMS, arcread, assert_proves, excerpt, proof_of, recording, write_steps

LEVELS = {"tu93": 9, "dc22": 6}
GENERAL = {
    "tu93": ["unwinnable_of_cut", "guards_never_appear"],
    "dc22": ["click_moves_only_by_teleport", "card_changes_only_own_cells", "walking_keeps_map"],
}
# What only a run that goes wrong can show.
MISHAPS = {
    "tu93": ["no_bridge_no_move", "guard_kills", "sentry_lunges", "reset_to_start", "ended_stays"],
    "dc22": ["closed_cell_blocks", "click_nothing", "fall_undoes", "claw_bumps", "grip_misses", "reset_to_start"],
}


def winnable(text):
    return re.findall(r"^theorem (L\d+_winnable) ", text, re.MULTILINE)


def labels(game, name):
    path = recording(game, name)
    with gzip.open(path.with_name(f"{name}.labels.jsonl.gz")) as lines:
        return [json.loads(line) for line in lines]


@pytest.mark.parametrize("game", GAMES)
def test_a_win_is_proved_with_every_level_and_the_general_theorems(game, tmp_path):
    levels = [f"L{level}_winnable" for level in range(LEVELS[game])]
    text = proof_of(recording(game))
    verdict = assert_proves(text, tmp_path, THEOREMS + levels + GENERAL[game])
    assert f"def recordedEnding : Nat × Status := ({LEVELS[game] - 1}, .won)" in text
    assert verdict.counts()["board_static"] == len(labels(game, "win")) - LEVELS[game]
    assert not re.search(r"\b(sorry|native_decide|axiom|import)\b", text)


@pytest.mark.parametrize("game", GAMES)
def test_new_layouts_are_proved(game, tmp_path):
    text = proof_of(recording(game, "novel-1"))
    assert len(winnable(text)) >= max(label["level"] for label in labels(game, "novel-1"))
    assert_proves(text, tmp_path, THEOREMS + winnable(text))


@pytest.mark.parametrize(("game", "name"), [("tu93", "explore-1"), ("dc22", "explore-2")])
def test_deaths_falls_and_resets_are_proved(game, name, tmp_path):
    text = proof_of(recording(game, name))
    counts = assert_proves(text, tmp_path, THEOREMS + winnable(text)).counts()
    assert all(counts[rule] for rule in MISHAPS[game]), counts


@pytest.mark.parametrize(("game", "start", "stop", "level"), [("tu93", 160, 186, 8), ("dc22", 385, 417, 5)])
def test_a_run_from_mid_level_with_an_awkward_name_is_proved(game, start, stop, level, tmp_path):
    path = write_steps(tmp_path / 'a "é" \n#exit\r-- b.jsonl', excerpt(game, start, stop))
    folder = tmp_path / "x -" / "- y"
    folder.mkdir(parents=True)
    assert_proves(proof_of(path.rename(folder / path.name)), tmp_path, [*THEOREMS, f"L{level}_winnable"])


def test_one_screen_that_shows_no_budget_is_proved(tmp_path):
    assert_proves(proof_of(write_steps(tmp_path / "run.jsonl", excerpt("tu93", 0, 1))), tmp_path, THEOREMS)


@pytest.mark.parametrize("game", GAMES)
def test_the_grids_in_the_file_are_the_recorded_ones(game):
    written = re.findall(r"^  some 0x([0-9a-f_]+)⟩$", proof_of(recording(game)), re.MULTILINE)
    recorded = [step["frame"][-1] for step in excerpt(game, 0, None)]
    assert written == ["_".join("".join(f"{color:x}" for color in row) for row in grid) for grid in recorded]


def test_lost_actions_are_recovered_on_request(tmp_path):
    steps = excerpt("tu93", 0, 22)
    true_proof = proof_of(write_steps(tmp_path / "run.jsonl", steps))
    for step in steps:
        del step["action_input"]
    path = write_steps(tmp_path / "run.jsonl", steps)
    refused = arcread("lean", path)
    assert (refused.returncode, refused.stdout) == (2, "")
    assert "step 1: the action was lost; --infer-actions" in refused.stderr
    assert proof_of(path, "--infer-actions") == true_proof
