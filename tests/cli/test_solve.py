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


def first_screen(game, index, tmp_path):
    return write_lines(tmp_path / "grid.json", [steps(game, index + 1)[index]["frame"][-1]])


@pytest.mark.parametrize(("game", "player", "moves"), [("tu93", "player", 5), ("dc22", "me", 1)])
def test_to_leads_to_a_cell_that_the_run_reached(game, player, moves, tmp_path):
    cells = [reading["state"][player] for reading in rows("parse", recording(game))[:18]]
    screen = first_screen(game, 0, tmp_path)
    (here,) = rows("solve", "--json", "--to", cells[0], screen)
    assert (here["status"], here["plan"]) == ("solved", [])
    there = next(cell for cell in cells[moves:] if cell != cells[0])
    (plan,) = rows("solve", "--json", "--to", f"{there[0]},{there[1]}", screen)
    assert 0 < len(plan["plan"]) <= cells.index(there)


def test_to_refuses_what_is_no_cell(screen):
    assert "ROW,COL" in run("solve", "--to", "3", screen).stderr
    assert "not a pixel" in run("solve", "--to", "30,40", screen).stderr
    assert rows("solve", "--json", "--to", "0,7", screen, status=1)[0]["status"] == "cut_off"


def test_an_undecided_plan_names_the_icon_and_the_way_to_it(tmp_path):
    screen = first_screen("dc22", 20, tmp_path)
    (plan,) = rows("solve", "--json", screen, status=1)
    (unknown,) = plan["unknown"]
    assert (plan["status"], unknown["what"], unknown["cell"]) == ("undecided", "icon_card", [26, 8])
    assert len(unknown["actions"]) == len(rows("solve", "--json", "--to", "26,8", screen)[0]["plan"])
    assert "To find out icon_card at [26,8]" in run("solve", screen).stdout


@pytest.mark.parametrize(("game", "player", "goal"), [("tu93", "player", "target"), ("dc22", "me", "goal")])
def test_a_player_on_the_goal_needs_no_action(game, player, goal, tmp_path):
    state = rows("parse", first_screen(game, 0, tmp_path))[0]["state"]
    state[player] = state[goal]
    (plan,) = rows("solve", "--json", write_lines(tmp_path / "won.json", [state]))
    assert (plan["status"], plan["plan"]) == ("solved", [])
