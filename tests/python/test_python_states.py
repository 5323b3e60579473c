"""States as values, the forward model, and search."""

import copy
import dataclasses
import json
import pickle
from collections import deque
from collections.abc import Mapping

import pandas as pd
import pytest
from clitools import FIXTURES, GAMES, recording, rows
from samples import first_grid, first_state, frames, player_of

import arcread
from arcread import Action, Cell


def as_json(value):
    if dataclasses.is_dataclass(value):
        return {field.name: as_json(getattr(value, field.name)) for field in dataclasses.fields(value)}
    if isinstance(value, frozenset):
        return sorted(map(as_json, value))
    return list(map(as_json, value)) if isinstance(value, tuple) else value


def walks(game, name):
    return [step for step in arcread.transitions(recording(game, name)) if step.ctx["mark"] == "walk"]


@pytest.mark.parametrize("game", GAMES)
def test_the_fields_are_the_json_and_make_the_state_again(game):
    for reading in list(arcread.readings(recording(game, "explore-1")))[::7]:
        if state := reading.state:
            assert as_json(state) == json.loads(state.to_json())
            again = dataclasses.replace(state)
            assert (again, hash(again), arcread.draw(again)) == (state, hash(state), reading.grid)


def test_states_are_frozen_and_made_of_hashable_parts():
    state = first_state("dc22")
    assert isinstance(state.open, frozenset)
    assert state.me in state.open
    assert state.me + "up" == Cell(state.me.row - 1, state.me.col)
    assert state.goal in state.goal
    assert state.me not in state.goal
    assert len({getattr(state, field.name) for field in dataclasses.fields(state)}) > 10
    with pytest.raises(dataclasses.FrozenInstanceError):
        state.me = Cell(0, 0)
    with pytest.raises(AttributeError, match="player"):
        _ = state.player


def test_a_moved_player_is_drawn_moved_and_an_impossible_one_is_refused():
    state = first_state("tu93")
    elsewhere = min(state.cells - {state.player, state.target})
    moved = dataclasses.replace(state, player=elsewhere)
    assert moved != state
    assert arcread.read(arcread.draw(moved)).state.player == elsewhere
    with pytest.raises(arcread.FormatError, match="player"):
        arcread.draw(dataclasses.replace(state, player=Cell(99, 0)))


@pytest.mark.parametrize("game", GAMES)
def test_equality_leaves_the_budget_out(game):
    state = first_state(game)
    assert len({state, dataclasses.replace(state, hud=3)}) == 1
    assert next(arcread.transitions(recording(game))).prev == state


@pytest.mark.parametrize("game", GAMES)
def test_what_is_covered_sets_a_state_apart_from_its_screen(game):
    def covers(state):
        if game == "dc22":
            return state.hidden["under"] is not None
        return len(state.hidden["patrols"]) > len(state.patrols)

    covering = [step.next for step in walks(game, "win") if covers(step.next)]
    assert covering
    assert all(state != arcread.read(arcread.draw(state)).state for state in covering)
    assert copy.deepcopy(covering[0]) == covering[0]
    again = pickle.loads(pickle.dumps(covering[0]))
    assert (again, again.hidden) == (covering[0], covering[0].hidden)


def test_which_guard_lies_on_top_makes_no_other_position():
    pairs = [(arcread.step(prev, action), after) for prev, action, after, _ in walks("tu93", "explore-1")]
    assert all(stepped == after for stepped, after in pairs)


@pytest.mark.parametrize("game", GAMES)
def test_a_state_can_be_pickled(game):
    state = arcread.step(first_state(game), "down")
    again = pickle.loads(pickle.dumps(state))
    assert (again, again.hud, again.outcome) == (state, state.hud, "continues")


@pytest.mark.parametrize("game", GAMES)
def test_steps_lead_where_the_game_went(game):
    states = arcread.levels(recording(game))
    state = states[0]
    for _, action, after, ctx in arcread.transitions(recording(game)):
        state = arcread.step(state, action)
        if ctx["level_next"] > ctx["level_prev"]:
            assert state.outcome == "cleared"
            state = states.get(ctx["level_next"])
        else:
            assert (state.outcome, player_of(state)) == ("continues", player_of(after))
    assert state is None


@pytest.mark.parametrize("game", GAMES)
def test_a_search_over_a_set_of_states_finds_what_solve_does(game):
    start = arcread.levels(recording(game))[0]
    seen, queue = {start}, deque([(start, 0)])
    while queue[0][0].outcome != "cleared":
        state, depth = queue.popleft()
        fresh = {arcread.step(state, action) for action in arcread.actions(state)} - seen
        seen |= fresh
        queue.extend((after, depth + 1) for after in fresh if after.outcome != "lost")
    assert queue[0][1] == len(arcread.solve(start).actions)
    assert len(seen) < 500


def test_each_card_gets_a_click_on_its_colour():
    grid = first_grid("dc22")
    state = arcread.read(grid).state
    clicks = [action for action in arcread.actions(state) if action.kind == "click"]
    assert sorted(grid[click.y][click.x] for click in clicks) == sorted(card.color for card in state.cards)
    assert all(arcread.step(state, click).open != state.open for click in clicks)


def test_an_action_in_any_form():
    state = first_state("tu93")
    forms = [Action.RIGHT, 4, "right", "ACTION4", {"id": 4}, {"id": "ACTION4", "data": {}}]
    [after] = {arcread.step(state, form) for form in forms}
    assert after.player == state.player + "right"


@pytest.mark.parametrize("action", ["sideways", 9, -1, None, Action.RESET, Action(6), Action.click(64, 0)])
def test_an_action_that_cannot_be_stepped_raises(action):
    with pytest.raises(arcread.UsageError):
        arcread.step(first_state("dc22"), action)


def test_only_a_state_can_be_stepped():
    with pytest.raises(TypeError, match="Reading"):
        arcread.step(arcread.read(first_grid("tu93")), "up")


def test_plans_are_the_commands():
    plans = [arcread.solve(state) for state in arcread.levels(frames("tu93")).values()]
    lines = rows("solve", "--json", recording("tu93"))
    assert [[{"id": action.id} for action in plan.actions] for plan in plans] == [line["plan"] for line in lines]
    assert arcread.solve(FIXTURES / "tu93.png").note
    with pytest.raises(arcread.UsageError, match="levels"):
        arcread.solve(recording("tu93"))


def test_no_plan_says_why():
    state = first_state("tu93")
    island = dataclasses.replace(state, bridges=frozenset(pair for pair in state.bridges if state.player not in pair))
    plan = arcread.solve(island)
    assert (plan.status, plan.actions, plan.cut) == ("cut_off", None, {state.player})
    assert plan.why
    assert arcread.solve(state, max_states=2).status == "gave_up"


@pytest.mark.parametrize("game", GAMES)
def test_dicts_are_the_json_and_make_a_table(game):
    readings, lines = list(arcread.readings(recording(game))), rows("parse", recording(game))
    assert [reading.to_dict() for reading in readings] == lines
    table = pd.DataFrame(reading.state.to_dict() for reading in readings)
    assert list(table.hud) == [line["state"]["hud"] for line in lines]
    [line] = rows("solve", "--json", FIXTURES / f"{game}.png", status=0 if game == "tu93" else 1)
    assert arcread.solve(FIXTURES / f"{game}.png").to_dict() == {**line, "source": ""}


@pytest.mark.parametrize("game", GAMES)
def test_a_states_repr_is_a_line_or_two(game):
    for state in arcread.levels(recording(game)).values():
        assert len(repr(state)) < 240
        assert str(tuple(player_of(state))) in repr(state)


def test_hidden_has_attributes_as_well_as_keys():
    state = arcread.levels(recording("tu93"))[1]
    hidden = state.hidden
    assert hidden.target == hidden["target"] == state.target
    assert hidden.target in state.cells
    assert hidden.sentries[0].cell == state.sentries[0].cell
    assert copy.deepcopy(hidden) == json.loads(json.dumps(hidden))
    with pytest.raises(AttributeError, match="sentries"):
        _ = hidden.sentry


def test_a_game_without_a_dataclass_gives_a_mapping(monkeypatch):
    typed = first_state("tu93")
    monkeypatch.delitem(arcread._state._CLASSES, b"tu93")
    state = first_state("tu93")
    assert isinstance(state, Mapping)
    assert state == dict(state) == typed.to_dict()
    assert (state["player"], state.hud, "tu93" in repr(state)) == (typed.player, typed.hud, True)
    assert arcread.step(state, "right")["player"] == typed.player + "right"
    assert pickle.loads(pickle.dumps(state)) in {state}
    assert arcread.check(frames("tu93")[:3], lambda prev, action, nxt, ctx: prev["hud"] > nxt["hud"]).ok


def test_a_misspelt_key_is_warned_of():
    text = arcread.levels(recording("tu93"))[1].to_json().replace('"sentries"', '"sentry"')
    with pytest.warns(arcread.InputWarning, match="sentry"):
        arcread.State.from_json(text)


def test_a_plan_to_a_cell_ends_there():
    state = first_state("tu93")
    cell = max(state.cells - {state.target})
    for action in arcread.solve(state, to=cell).actions:
        state = arcread.step(state, action)
    assert (state.player, arcread.solve(state, to=cell).actions) == (cell, ())
    with pytest.raises(arcread.UsageError, match="cell"):
        arcread.solve(state, to=(2**32, 0))


def test_an_undecided_plan_says_in_data_what_to_find_out():
    screen = next(frame for frame in frames("dc22") if frame["levels_completed"] == 1)
    state = arcread.read(screen).state
    plan = arcread.solve(state)
    assert (plan.status, plan.actions) == ("undecided", None)
    first = plan.unknown[0]
    assert first.cell in {cell for icon in state.icons for cell in icon.cells}
    for action in first.actions:
        after = state = arcread.step(state, action)
    assert len(after.icons) < len(arcread.read(screen).state.icons)
