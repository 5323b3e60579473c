"""Rules that are true of a game are judged so, and are what is learnt from it."""

import json

import pytest
from clitools import rows, run
from toys import ARROWS, COLORS, FLOOR, YARD, Ice, Lights, Patrol, Stones, Walk, random_play

import arcread
from arcread import Action

KINDS = {"@": "player steered", "c": "crate", "o": "coin", "p": "guard", "y": "stone"}
SHEET = f"arcread sheet 2\ngame toy\ncell 6\nscenery floor {FLOOR:x}\nscenery wall {COLORS['#']:x}\n" + "".join(
    f"\npiece {kind}\n" + f"  {f'{COLORS[symbol]:x}' * 6}\n" * 6 for symbol, kind in KINDS.items()
)
WALLS = "any piece stops if it meets a wall"
WALKS = "the player moves its own length the key's way"
SLIDES = "the player moves as far as it can the key's way"
PUSHED = "a crate moves its own length the way it is pushed"
PICKED_UP = "a coin vanishes if the player runs into it"
PATROLS = "a guard moves its own length onward unless it faces grey"

ROW = "########## #........# #@cc.....# #........# #........# ##########"
COINS = "########## #........# #@o.o.o..# #........# #........# ##########"
DEAD_END = "########## #@.......# ########.# #........# #........# ##########"
BEAT = "########## #..#.....# #.@#.....# #........# ########## #..p.....# ##########"
LIGHTS = ".......... .x.y.x.... .......... .y.x.x.... .......... .x.x.y...."
LEDGES = "########## #.y.y.y..# #.o.o.o..# #@.......# #.o.o.o..# #........# #.o.o.o..# #........# ##########"


def with_rules(folder, *rules):
    path = folder / "toy.txt"
    path.write_text(SHEET + "\n" + "".join(f"rule r{n}: {rule}\n" for n, rule in enumerate(rules)))
    return path


def recorded(folder, steps):
    path = folder / "run.jsonl"
    path.write_text("".join(json.dumps({**frame, "action_input": action.to_dict()}) + "\n" for action, frame in steps))
    return path


def played(game, *actions):
    return [(action, game.act(action)) for action in (Action.RESET, *actions)]


def verdicts(folder, steps, *rules):
    """Those on the last rule, step by step."""
    done = run("check", "--json", "--rules", with_rules(folder, *rules), recorded(folder, steps))
    return [json.loads(line)["verdicts"][f"r{len(rules) - 1}"] for line in done.stdout.splitlines()]


def test_a_pick_up_is_judged_when_its_place_shows_again(tmp_path):
    steps = played(Walk(COINS), *[Action.RIGHT] * 4)
    assert verdicts(tmp_path, steps, WALKS, PICKED_UP) == ["NA", "TRUE"] * 2


def test_a_piece_that_is_still_there_was_not_picked_up(tmp_path):
    game = Walk(COINS)
    steps = played(game, Action.RIGHT)
    game.step(Action.UP)
    game.cells[2, 2] = "o"
    steps.append((Action.UP, game.act(Action.UP)))
    assert verdicts(tmp_path, steps, WALKS, PICKED_UP) == ["NA", "FALSE"]


def test_a_tracker_keeps_its_plan_while_it_stands_on_a_coin(tmp_path):
    won = "the level is cleared if the last coin vanishes"
    tracker = arcread.Tracker(sheet=with_rules(tmp_path, WALKS, WALLS, PICKED_UP, won))
    for taken, (action, frame) in enumerate(played(Walk(COINS), *[Action.RIGHT] * 4)):
        tracker.feed(frame, action)
        assert arcread.solve(tracker, actions=list(ARROWS)).actions == (Action.RIGHT,) * (5 - taken)


def test_each_crate_of_a_pushed_row_moves_one_cell(tmp_path):
    steps = played(Walk(ROW), Action.RIGHT, Action.RIGHT)
    assert verdicts(tmp_path, steps, WALKS, PUSHED) == ["TRUE"] * 2
    _, *scenes = rows("objects", "--sheet", with_rules(tmp_path), recorded(tmp_path, steps))
    assert [[event["by"] for event in scene["events"]] for scene in scenes] == [[[0, 6]] * 3] * 2


def test_a_guard_that_goes_the_keys_way_is_not_taken_for_the_player(tmp_path):
    warm_up = [Action.DOWN, Action.UP, Action.LEFT, Action.RIGHT] * 3
    steps = played(Patrol(BEAT), *warm_up, *[Action.RIGHT] * 16)
    assert "FALSE" not in verdicts(tmp_path, steps, WALLS, PATROLS, WALKS)
    scenes = rows("objects", "--sheet", "none", recorded(tmp_path, steps))
    assert len({scene["controlled"] for scene in scenes[len(warm_up) :]}) == 1


def test_the_sheet_says_which_is_the_player_when_only_a_guard_has_moved(tmp_path):
    steps = played(Patrol(BEAT), Action.RIGHT, Action.RIGHT)
    for scene in rows("objects", "--sheet", with_rules(tmp_path), recorded(tmp_path, steps)):
        assert [thing["kind"] for thing in scene["objects"] if thing["id"] == scene["controlled"]] == ["player"]


def test_the_player_leaves_no_wall_behind_in_a_dead_end(tmp_path):
    path, game = with_rules(tmp_path, SLIDES, WALLS), Ice(DEAD_END)
    world = arcread.read(game.draw(), sheet=path).world
    game.step(Action.RIGHT)
    assert arcread.Rules(path).predict(world, Action.RIGHT).grid == game.draw()


def test_a_slide_says_nothing_of_how_it_is_drawn_on_its_way(tmp_path):
    tracker = arcread.Tracker(sheet=with_rules(tmp_path, SLIDES, WALLS))
    for action, frame in played(Ice(DEAD_END), Action.RIGHT, Action.DOWN, Action.LEFT):
        tracker.feed(frame, action)
    assert "passes over" in str(tracker.rules)
    assert "passes under" not in str(tracker.rules)


@pytest.mark.parametrize(
    ("game", "rule"),
    [(Walk(YARD), PICKED_UP), (Walk(ROW), PUSHED), (Stones(LEDGES), "a stone moves as far as it can down")],
    ids=["coins", "row", "stones"],
)
def test_the_plain_rule_is_learnt(game, rule, tmp_path):
    steps = recorded(tmp_path, random_play(game, 900, reset_every=40))
    assert f": {rule}" in run("rules", "learn", "--sheet", with_rules(tmp_path), steps).stdout


def test_lights_that_are_switched_do_not_move(tmp_path):
    steps = recorded(tmp_path, random_play(Lights(LIGHTS), 60))
    events = [event for scene in rows("objects", "--sheet", "none", steps) for event in scene.get("events", [])]
    assert {event["event"] for event in events} == {"changed"}


def test_a_first_free_push_is_in_doubt_after_blocked_ones(tmp_path):
    tracker = arcread.Tracker(sheet=with_rules(tmp_path))
    game = Walk("########## #........# #@c#.....# #.c......# #........# ##########")
    for action, frame in played(game, *[Action.RIGHT, Action.UP, Action.DOWN, Action.LEFT] * 8, Action.DOWN):
        tracker.feed(frame, action)
    guess = tracker.predict(Action.RIGHT)
    assert not guess.sure
    assert guess.doubt.kind == "crate"


def test_a_piece_of_another_colour_does_not_get_a_name_from_the_sheet(tmp_path):
    path = with_rules(tmp_path)
    for color in sorted({*range(16)} - {FLOOR, COLORS["#"], *(COLORS[symbol] for symbol in KINDS)}):
        grid = [[color if 20 <= y < 26 and 20 <= x < 26 else FLOOR for x in range(64)] for y in range(64)]
        (piece,) = arcread.read(grid, sheet=path).world.pieces
        assert piece.kind not in {kind.split()[0] for kind in KINDS.values()}
