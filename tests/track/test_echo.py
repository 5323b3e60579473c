"""A RESET at a level's start that the toolkit answered with its last reply."""

import json

import pytest
from clitools import GAMES, broken, rows, run, steps, write_steps


def start(game, animated):
    """A run, and the index of the step that began its second level."""
    datas = [{**data, "frame": data["frame"][0 if animated else -1 :]} for data in steps(game, 50)]
    return datas, next(n for n, data in enumerate(datas) if data["levels_completed"])


def check(tmp_path, datas, status=0):
    return rows("check", "--json", write_steps(tmp_path / "run", datas), status=status)


@pytest.mark.parametrize("animated", [True, False])
@pytest.mark.parametrize("count", [1, 3])
@pytest.mark.parametrize("game", GAMES)
def test_a_repeated_reply_is_a_reset(tmp_path, game, count, animated):
    datas, at = start(game, animated)
    lines = check(tmp_path, datas[:at] + [datas[at]] * count + datas[at:])
    assert [line["action"] for line in lines[at : at + count]] == [{"id": 0}] * count
    assert lines[at].get("inferred", False) != animated
    assert run("check", "--infer-actions", tmp_path / "run").returncode == 0


@pytest.mark.parametrize("game", GAMES)
def test_any_other_step_that_does_nothing_is_false(tmp_path, game):
    datas, at = start(game, False)
    assert broken(check(tmp_path, datas[: at + 2] + datas[at + 1 :], 1))
    assert broken(check(tmp_path, start(game, True)[0][: at + 1] + datas[at:], 1))
    other = {"id": "ACTION1" if datas[at]["action_input"]["id"] != "ACTION1" else "ACTION2"}
    done = run(
        "check", "--json", write_steps(tmp_path / "run", [*datas[: at + 1], {**datas[at], "action_input": other}])
    )
    assert '"inferred"' not in done.stdout


def test_an_action_that_may_have_done_nothing_stands_at_an_unknown_cost(tmp_path):
    datas, at = start("dc22", False)
    datas[at] = {**datas[at], "action_input": {"id": "ACTION6", "data": {"x": 0, "y": 0}}}
    done = run("check", "--json", write_steps(tmp_path / "run", datas[: at + 1] + datas[at:]))
    lines = [json.loads(line) for line in done.stdout.splitlines()]
    assert (lines[at]["action"]["id"], broken(lines[at:])) == (6, [])
