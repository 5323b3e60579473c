"""The example agent wins from the screens alone. The forward model, with each level fully known, is the game."""

import importlib

import pytest
from clitools import ROOT, recording

import arcread


@pytest.fixture
def example(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "examples")
    return importlib.import_module("live_agent")


@pytest.mark.parametrize(
    ("game", "name", "levels", "most_actions"),
    [("tu93", "win", 9, 185), ("dc22", "win", 6, 450), ("tu93", "novel-1", 15, 118), ("dc22", "novel-1", 5, 80)],
)
def test_the_agent_wins_every_level(example, game, name, levels, most_actions):
    run = example.play(example.SimulatedGame(recording(game, name)).act, most_actions)
    assert (run[-1].game_state, run[-1].level) == ("WIN", levels - 1)
    assert len(run) - 1 <= most_actions
    assert all(reading.status == "exact" for reading in run)


def test_the_agent_starts_again_when_the_budget_has_been_wasted(example):
    game = example.SimulatedGame(recording("tu93"))
    slips = iter(range(60))

    def act(action):
        """The first keys all go against a wall, which wastes the level's budget."""
        return game.act(arcread.Action(1) if action.id and next(slips, None) is not None else action)

    run = example.play(act)
    assert any(reading.action == arcread.Action.RESET for reading in run[1:])
    assert run[-1].game_state == "WIN"


def test_a_plan_to_a_cell_ends_there():
    state = arcread.levels(recording("dc22"))[1]
    for action in arcread.solve(state, to=(26, 8)).actions:
        state = arcread.step(state, action)
    assert (state.me, state.outcome) == ((26, 8), "continues")
