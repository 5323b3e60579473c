"""`solve --lean` proves plans and cuts."""

import json
import re

import pytest
from leantools import arcread, assert_proves, check, excerpt, recording, write_steps


@pytest.mark.parametrize(("game", "levels"), [("tu93", 9), ("dc22", 6)])
def test_every_shortest_plan_wins(game, levels, tmp_path):
    done = arcread("solve", "--lean", recording(game))
    assert done.returncode == 0, done.stderr
    assert_proves(done.stdout, tmp_path, [f"L{level}_winnable" for level in range(levels)])


def test_a_plan_from_one_screen_wins(tmp_path):
    done = arcread("solve", "--lean", write_steps(tmp_path / "screen.jsonl", excerpt("tu93", 0, 1)))
    assert "-- Assumes" in done.stdout
    assert_proves(done.stdout, tmp_path, ["L0_winnable"])


@pytest.fixture
def cut_proof(tmp_path):
    """For the first level without the bridges to its goal."""
    screen = write_steps(tmp_path / "screen.jsonl", excerpt("tu93", 0, 1))
    state = json.loads(arcread("parse", screen).stdout)["state"]
    state["bridges"] = [bridge for bridge in state["bridges"] if state["target"] not in bridge]
    (tmp_path / "cut.json").write_text(json.dumps(state))
    assert arcread("render", tmp_path / "cut.json", "-o", tmp_path / "cut.png").returncode == 0
    done = arcread("solve", "--lean", tmp_path / "cut.png")
    assert done.returncode == 1, done.stderr
    return done.stdout


def test_a_cut_makes_a_level_unwinnable(cut_proof, tmp_path):
    assert "theorem L0_unwinnable : ¬ Winnable game L0_start" in cut_proof
    assert_proves(cut_proof, tmp_path, ["L0_unwinnable"])


def test_cells_that_a_bridge_leaves_are_no_cut(cut_proof, tmp_path):
    fewer = re.sub(r"(def L0_cut .*), ⟨\d+, \d+⟩\]", r"\1]", cut_proof)
    verdict = check(fewer, tmp_path, ["L0_unwinnable"])
    assert not verdict.accepted
    assert "sorryAx" in verdict.axioms["L0_unwinnable"]


def test_a_player_on_the_goal_needs_no_plan(tmp_path):
    screen = write_steps(tmp_path / "screen.jsonl", excerpt("dc22", 0, 1))
    state = json.loads(arcread("parse", screen).stdout)["state"]
    (tmp_path / "there.json").write_text(json.dumps({**state, "me": state["goal"]}))
    assert_proves(arcread("solve", "--lean", tmp_path / "there.json").stdout, tmp_path, ["L0_winnable"])
