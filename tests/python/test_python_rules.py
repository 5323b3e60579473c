"""Transitions, the tracker, and checking with built-in rules and the caller's own."""

import json
import subprocess
import sys
from types import SimpleNamespace

import pytest
from clitools import FIXTURES, GAMES, ROOT, recording, rows, run, steps
from samples import ENVIRONMENT, frames, labels

import arcread


class BridgesCarry:
    """For tu93: whoever survives a key has crossed the bridge ahead, or stayed where there is none."""

    @staticmethod
    def scope_(prev, action, nxt, ctx=None):
        if ctx["mark"] != "walk" or nxt.player is None:
            return "no step that the player survives"
        return None

    @staticmethod
    def assert_(prev, action, nxt, ctx=None):
        ahead = prev.player + action.facing
        bridged = tuple(sorted((prev.player, ahead))) in ctx["board"].bridges
        return "TRUE" if nxt.player == (ahead if bridged else prev.player) else "FALSE"


class PadShowsAgain:
    """For dc22: the cell that the player leaves shows the pad that was beneath it, if there was one."""

    @staticmethod
    def scope_(prev, action, nxt, ctx=None):
        if ctx["mark"] != "walk" or action.kind != "move" or nxt.me == prev.me:
            return "the player did not walk"
        return None

    @staticmethod
    def assert_(prev, action, nxt, ctx=None):
        pairs = [pad.pair for pad in nxt.pads if pad.cell == prev.me]
        return "TRUE" if pairs == ([] if ctx["under"] is None else [ctx["under"]]) else "FALSE"


def budget_stands(prev, action, nxt, ctx):
    """The band never shortens."""
    return prev.hud == nxt.hud


def truths(report, rule):
    return [step.verdicts[rule] for step in report.steps]


@pytest.mark.parametrize(("game", "rule"), [("tu93", BridgesCarry), ("dc22", PadShowsAgain)])
def test_a_rule_in_the_published_form_holds(game, rule):
    report = arcread.check(recording(game, "explore-1"), rules=rule)
    assert report.ok
    assert truths(report, rule.__name__).count("TRUE") > 300
    assert {step.reasons.get(rule.__name__) for step in report.steps} > {None}
    assert rule.__name__ in str(report)


@pytest.mark.parametrize("rules", ["exact", "published"])
@pytest.mark.parametrize("game", GAMES)
def test_the_report_is_the_commands(game, rules):
    paths = [recording(game, "novel-1"), recording(game)]
    report, done = arcread.check(paths, rules), run("check", "--rules", rules, *paths)
    assert (str(report), report.ok) == (done.stdout, done.returncode == 0)
    lines = rows("check", "--json", "--rules", rules, *paths, status=done.returncode)
    assert [(step.index, step.verdicts) for step in report.steps] == [(v["index"], v["verdicts"]) for v in lines]


def test_a_false_rule_gives_its_counterexample_beside_the_built_in_rules():
    report = arcread.check(steps("tu93", 5), ["exact", budget_stands])
    failure = report.failures[0]
    assert not report
    assert (failure.rule, failure.index, failure.expected) == ("budget_stands", 1, "The band never shortens.")
    assert failure.transition.prev.hud > failure.transition.next.hud
    assert "FALSE budget_stands at step 1" in str(report)
    assert len(report.steps[0].verdicts) > 1


@pytest.mark.parametrize(
    ("rules", "name"),
    [
        ((BridgesCarry.scope_, BridgesCarry.assert_), "rule"),
        ([BridgesCarry.scope_, BridgesCarry.assert_], "rule"),
        ({'a "name"': (BridgesCarry.scope_, BridgesCarry.assert_)}, 'a "name"'),
        ([BridgesCarry()], "BridgesCarry"),
        (SimpleNamespace(scope_walk=BridgesCarry.scope_, assert_walk=BridgesCarry.assert_), "walk"),
    ],
)
def test_rules_in_any_form(rules, name):
    assert set(truths(arcread.check(steps("tu93"), rules), name)) == {"TRUE", "NA"}


@pytest.mark.parametrize(
    ("rules", "error"),
    [
        (lambda *_: 1 / 0, ZeroDivisionError),
        (lambda *_: None, TypeError),
        (lambda *_: "false", TypeError),
        ((lambda *_: True, budget_stands), TypeError),
        ("lax", arcread.UsageError),
        ([], arcread.UsageError),
        (object(), arcread.UsageError),
        ([budget_stands, budget_stands], arcread.UsageError),
    ],
)
def test_a_faulty_rule_raises(rules, error):
    with pytest.raises(error):
        arcread.check(steps("tu93", 3), rules)


def test_an_unreadable_screen_is_na_and_not_ok():
    datas = steps("tu93", 5)
    datas[2]["frame"][-1][0][0] = 8
    report = arcread.check(datas, BridgesCarry)
    assert (truths(report, "BridgesCarry"), report.ok, report.failures) == (["TRUE", "NA", "NA", "TRUE"], False, ())


def test_lost_actions_are_warned_of_or_recovered():
    grids = [data["frame"][-1] for data in steps("tu93", 8)]
    with pytest.warns(arcread.InputWarning, match="actions"):
        assert set(truths(arcread.check(grids, BridgesCarry), "BridgesCarry")) == {"NA"}
    assert set(truths(arcread.check(grids, BridgesCarry, infer_actions=True), "BridgesCarry")) == {"TRUE"}
    with pytest.warns(arcread.InputWarning, match="nothing to check"):
        arcread.check(FIXTURES / "tu93.png")


@pytest.mark.parametrize("game", GAMES)
def test_the_context_follows_the_run(game):
    found = list(arcread.transitions(recording(game, "explore-1")))
    assert [ctx["index"] for *_, ctx in found] == list(range(1, len(found) + 1))
    assert {ctx["mark"] for *_, ctx in found} >= {"walk", "level", "reset"}
    resets = [(nxt, ctx["start"]) for _, action, nxt, ctx in found if action == arcread.Action.RESET]
    assert all(nxt == start for nxt, start in resets)
    *_, last = list(arcread.transitions(recording(game)))[-1]
    assert (last["state_next"], last["level_next"]) == ("WIN", last["level_prev"] + 1)


def test_the_board_learns_what_one_screen_cannot_tell():
    found = list(arcread.transitions(recording("dc22")))
    with_tracks = [(prev, ctx["board"]) for prev, _, _, ctx in found if ctx["board"].tracks]
    assert with_tracks
    for prev, board in with_tracks:
        assert prev.bars <= {(row, col) for row, first, last in board.tracks for col in range(first, last + 1)}
    for prev, _, _, ctx in found:
        assert [band[:2] for band in ctx["board"].bands] == [band.cell for band in prev.bands]
    assert any(ctx["board"].cyc_site in {pad.cell for pad in prev.pads} for prev, _, _, ctx in found)


@pytest.mark.parametrize("game", GAMES)
def test_a_live_tracker_knows_what_the_command_does(game):
    tracker = arcread.Tracker()
    for frame, line in zip(frames(game), rows("parse", "--track", recording(game)), strict=True):
        state = tracker.feed(frame).state
        assert (json.loads(state.to_json()), state.hidden) == (line["state"], line["hidden"])


def test_a_tracker_takes_pictures_and_actions_and_leaves_its_input_alone():
    tracker = arcread.Tracker()
    for data in steps("tu93", 3):
        given = arcread.read(arcread.read(data).state._repr_png_())
        reading = tracker.feed(given, data["action_input"]["id"])
        assert (given.state.hidden, reading.state) == (None, given.state)
    prev, action, nxt, ctx = tracker.transition
    assert (ctx["index"], ctx["mark"], arcread.step(prev, action)) == (2, "walk", nxt)


@pytest.mark.parametrize("game", GAMES)
def test_descriptions_are_the_commands(game):
    picture = FIXTURES / f"{game}.png"
    assert arcread.describe(recording(game)) == run("describe", recording(game)).stdout
    assert arcread.describe(picture, full=True, map=True) == run("describe", "--full", "--map", picture).stdout
    assert game in arcread.describe(arcread.read(picture).state)


def example(name, path):
    return subprocess.check_output([sys.executable, ROOT / "examples" / name, path], env=ENVIRONMENT, text=True)


def test_the_rule_example_finds_the_first_sentry_that_goes():
    def sentries(label):
        return [sentry["cell"] for sentry in label["state"]["sentries"]]

    pairs = zip(labels("tu93"), labels("tu93")[1:], strict=False)
    first = next(b["index"] for a, b in pairs if a["level"] == b["level"] and sentries(a) != sentries(b))
    assert example("own_rule.py", recording("tu93")).startswith(f"SentriesStandStill is FALSE at step {first} ")


@pytest.mark.parametrize("game", GAMES)
def test_the_agent_example_sees_each_level_end(game):
    said = example("agent_loop.py", recording(game))
    assert all(f"level {level} is cleared" in said for level in {label["level"] for label in labels(game)})
