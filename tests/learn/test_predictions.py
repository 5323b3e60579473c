"""A tracker's predictions, on games whose rules are known."""

import copy
import os
import random
import subprocess
import sys
from pathlib import Path

import pytest
from clitools import FIXTURES, ROOT
from toys import ARROWS, YARD, Crane, Ice, Lamps, Patrol, Pointer, Rings, Walk, middle, random_play, taught

import arcread
from arcread import Action

RINK = "########## #@..#....# #......#.# #.#......# #....#...# ##.......# #......#.# #..#.....# #....#...# ##########"
BEAT = "########## #@.......# #..#...#.# #........# #....#...# #........# ########## #..p.....# ########## ##########"
LAMPS = ".......... .x.y.x.x.. .......... .y.x.x.y.. .......... .x.x.y.x.. .......... .y.x.x.y.."
OTHER = "########## #.....o..# #.#.c....# #.#...##.# #...@....# #.c...c..# #...##...# #o.......# #.....o..# ##########"
HALL = "########## #@.......# #..###...# #....#...# #....#.G.# #........# #........# #........# #........# ##########"
MAZE = "########## #@#......# #.#.####.# #.#.#G.#.# #.#.##.#.# #.#....#.# #.######.# #........# #........# ##########"


def walk(game, tracker, actions):
    for action in actions:
        tracker.feed(game.act(action), action)


@pytest.mark.parametrize(
    ("game", "rule"),
    [
        (Walk(), "the way it is pushed"),
        (Ice(RINK), "as far as it can the key's way"),
        (Patrol(BEAT), "moves its own length onward"),
        (Lamps(LAMPS), "if it is clicked"),
        (Pointer(LAMPS), "if it is clicked"),
        (Rings(), ""),
    ],
    ids=lambda value: type(value).__name__ if isinstance(value, Walk) else "",
)
def test_a_game_is_learnt_and_sure_is_kept(game, rule):
    tracker, results = arcread.Tracker(sheet="none"), []
    for action, frame in random_play(game, 400):
        if action.id:
            guess = tracker.predict(action)
            results.append((guess.grid == frame["frame"][0], guess.sure))
        tracker.feed(frame, action)
        assert not action.id or bool(tracker.unexpected) != results[-1][0]
    assert sum(right for right, _ in results[-100:]) >= 94
    promised = [right for right, sure in results if sure]
    assert len(promised) >= 100
    assert sum(promised) >= 0.99 * len(promised)
    assert rule in str(tracker.rules)


def test_rules_carry_over_to_a_level_that_was_never_seen():
    game = Walk(YARD, OTHER)
    tracker = taught(game, 600)
    game.level = 1
    walk(game, tracker, [Action.RESET])
    actions = [Action.RIGHT, Action.DOWN, Action.RIGHT, Action.UP, Action.LEFT, Action.LEFT, Action.UP, Action.UP]
    guess = tracker.predict(actions)
    walk(game, tracker, actions)
    assert guess.grid == game.draw() == arcread.draw(guess.world)
    assert any("the way it is pushed" in rule for rule in guess.rules)


def test_what_a_button_did_goes_on_from_where_it_left_off():
    game, tracker = Crane(), arcread.Tracker(sheet="none")
    press, other = (Action.click(*middle(8, col)[::-1]) for col in (1, 3))
    walk(game, tracker, [Action.RESET, press, other, press, press, other, press])
    guess = tracker.predict([press, other, press, press])
    walk(game, tracker, [press, other, press, press])
    assert guess.grid == game.draw() == arcread.draw(guess.world)


def test_predicting_and_searching_teach_nothing():
    game = Walk()
    asked = taught(game, 40)
    left_alone = copy.copy(asked)
    for action, frame in random_play(game, 80, seed=1):
        asked.predict(list(ARROWS) * 2)
        arcread.solve(asked, to="unsure", max_states=20)
        asked.feed(frame, action)
        left_alone.feed(frame, action)
    assert str(asked.rules) == str(left_alone.rules)
    one, other = (tracker.predict(list(ARROWS)) for tracker in (asked, left_alone))
    assert (one.grid, one.sure) == (other.grid, other.sure)


def test_a_case_that_was_never_met_is_in_doubt_and_then_surprises():
    game = Walk(HALL.replace("G", "."), HALL.replace("G", ".").replace("#@..", "#@.o"))
    tracker = taught(game)
    game.level = 1
    walk(game, tracker, [Action.RESET, *[Action.DOWN, Action.UP] * 4, Action.RIGHT])
    assert tracker.predict(Action.LEFT).sure
    guess = tracker.predict(Action.RIGHT)
    assert not guess.sure
    assert guess.doubt.kind in ("yellow-block", "blue-block")
    assert arcread.solve(tracker, to="unmet", actions=list(ARROWS)).actions == (Action.RIGHT,)


def test_a_surprise_names_the_piece_and_the_rule():
    game = Walk(HALL.replace("G", "."))
    tracker = taught(game)
    walk(game, tracker, [Action.RESET, Action.RIGHT])
    tracker.feed(game.act(Action.LEFT), Action.RIGHT)
    surprise = tracker.unexpected[0]
    assert surprise.box == (8, 14, 6, 6)
    assert "the player" in surprise.words
    assert "against the rule" in surprise.words
    assert not tracker.predict(Action.RIGHT).sure


def test_a_level_is_cleared_by_the_shortest_way_once_a_goal_has_been_reached():
    game = Walk(HALL, MAZE)
    tracker = arcread.Tracker(sheet="none")
    for action, frame in random_play(game, 5000, reset_every=5000):
        tracker.feed(frame, action)
        if game.level:
            break
    plan = arcread.solve(tracker, actions=list(ARROWS))
    assert len(plan.actions) == 34
    assert tracker.predict(plan.actions).outcome == "cleared"
    assert not tracker.predict(plan.actions).sure
    walk(game, tracker, plan.actions)
    assert game.level == 2


@pytest.mark.parametrize("seed", range(4))
def test_the_search_in_c_is_as_short_as_one_over_the_true_game(seed):
    game, chance = Walk(YARD.replace("o", ".")), random.Random(seed)
    tracker = taught(game, 500 + seed)
    cell = chance.choice([(r, c) for r in range(1, 9) for c in range(1, 9) if game.cells.get((r, c)) != "#"])

    def step(cells, action):
        twin = copy.copy(game)
        twin.cells = dict(cells)
        twin.step(action)
        return frozenset(twin.cells.items())

    true = arcread.solve(frozenset(game.cells.items()), step=step, goal=lambda s: (cell, "@") in s, actions=ARROWS)
    world = tracker.predict([]).world
    to = tuple((pixel - origin) // world.cell for pixel, origin in zip(middle(*cell), world.origin, strict=True))
    plan = arcread.solve(tracker, to=to, actions=list(ARROWS))
    assert len(plan.actions) == len(true.actions)
    walk(game, tracker, plan.actions)
    assert game.find("@") == cell


def test_rules_are_a_model():
    run = FIXTURES / "community/sk01.recording.jsonl.gz"
    tracker = arcread.Tracker(sheet=ROOT / "examples/sk01.txt")
    for reading in arcread.readings(run):
        tracker.feed(reading)
    world = arcread.read(run, sheet=ROOT / "examples/sk01.txt").world
    after = tracker.rules.transition(world, Action.RIGHT)
    assert after == world.move(world.player, world.player.cell + "right")


def test_misuse_gets_its_cause():
    tracker = arcread.Tracker()
    with pytest.raises(arcread.UsageError, match="not been fed"):
        tracker.predict(Action.UP)
    tracker.feed(Walk().draw())
    with pytest.raises(arcread.UsageError, match="a reset"):
        tracker.predict([Action.UP, Action.RESET])
    with pytest.raises(arcread.UsageError, match="has no rules"):
        arcread.Rules("ls20")


def test_the_example_agent_needs_fewer_actions_than_a_plain_one():
    line = [sys.executable, ROOT / "examples/explorer.py", FIXTURES / "runs/tu93/win.recording.jsonl.gz"]
    environment = {**os.environ, "PYTHONPATH": str(Path(arcread.__file__).parents[1])}
    done = subprocess.run([*line, "--actions", "100"], capture_output=True, text=True, check=True, env=environment)
    by_rules, plain = (int(row.split(": ")[1].split()[0]) for row in done.stdout.splitlines())
    assert by_rules >= 2
    assert plain == 0
