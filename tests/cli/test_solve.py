import pytest
from clitools import recording, rows, run, steps, write_lines


@pytest.mark.parametrize(
    ("game", "lengths"),
    [("tu93", [18, 10, 19, 17, 29, 28, 14, 21, 29]), ("dc22", [20, 42, 45, 62, 108, 139])],
)
def test_the_published_levels_have_these_shortest_plans(game, lengths):
    plans = rows("solve", "--json", recording(game))
    assert [(plan["level"], len(plan["plan"])) for plan in plans] == list(enumerate(lengths))


@pytest.fixture
def screen(tmp_path):
    return write_lines(tmp_path / "grid.json", [steps("tu93")[0]["frame"][-1]])


def test_one_screen_is_enough_and_the_answer_says_what_it_assumes(screen):
    (plan,) = rows("solve", "--json", screen)
    assert (len(plan["plan"]), plan["level"]) == (18, None)
    assert "cover" in plan["note"]
    assert "budget" in plan["note"]
    assert plan["note"] in run("solve", screen).stdout


def test_giving_up_is_not_called_unsolvable(screen):
    (plan,) = rows("solve", "--json", "--max-states", 2, screen, status=1)
    assert (plan["plan"], plan["status"]) == (None, "gave_up")


def test_a_goal_without_bridges_is_cut_off(screen, tmp_path):
    state = rows("parse", screen)[0]["state"]
    state["bridges"] = [bridge for bridge in state["bridges"] if state["target"] not in bridge]
    (plan,) = rows("solve", "--json", write_lines(tmp_path / "cut.json", [state]), status=1)
    assert plan["status"] == "cut_off"
    assert state["player"] in plan["cut"]
    assert state["target"] not in plan["cut"]
    assert all((a in plan["cut"]) == (b in plan["cut"]) for a, b in state["bridges"])
