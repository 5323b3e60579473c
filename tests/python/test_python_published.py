"""The functions that the published rules use, judged by what the games did."""

import functools

import pytest
from clitools import recording

import arcread
from arcread import Action, dc22, tu93


@functools.cache
def walks(game, name):
    return [step for step in arcread.transitions(recording(game, name)) if step.ctx["mark"] == "walk"]


def survived(game, name):
    return [step for step in walks(game, name) if step.ctx["state_next"] == "NOT_FINISHED"]


def test_a_tu93_move_lands_where_the_player_went():
    found = [(tu93.landing(prev, action), prev, nxt) for prev, action, nxt, _ in survived("tu93", "novel-1")]
    assert all(nxt.player == (cell or prev.player) for cell, prev, nxt in found)
    assert {cell is None for cell, *_ in found} == {True, False}


@pytest.mark.parametrize(
    ("rule", "kind", "successor"),
    [
        ("sentry_holds", "sentries", lambda prev, action, guard: guard),
        ("patrol_walks", "patrols", tu93.patrol_next),
        ("chaser_steps", "chasers", tu93.chaser_next),
    ],
)
def test_the_guards_rules_can_be_written_again(rule, kind, successor):
    def ours(prev, action, nxt, ctx):
        left = [
            guard for guard in tu93.guards(prev, kind) if kind == "chasers" or not tu93.stomped(prev, action, guard)
        ]
        covers = {guard.cell for guard in nxt.sentries + nxt.patrols + nxt.chasers if guard not in getattr(nxt, kind)}
        expected = {successor(prev, action, guard) for guard in left}
        covers |= {guard.cell for guard in expected & set(getattr(nxt, kind))} | {nxt.target}
        return all(guard in getattr(nxt, kind) or guard.cell in covers for guard in expected)

    report = arcread.check(recording("tu93", "novel-1"), ["published", ours])
    pairs = [(step.verdicts[rule], step.verdicts["ours"]) for step in report.steps if step.verdicts[rule] != "NA"]
    assert {theirs for theirs, _ in pairs} == {"TRUE", "FALSE"}
    assert all(theirs == mine for theirs, mine in pairs)


def test_a_dc22_move_lands_on_its_target_if_that_is_open():
    moves = [step for step in survived("dc22", "novel-1") if step.action.facing]
    assert all(nxt.me == (dc22.landing(prev, action) or prev.me) for prev, action, nxt, _ in moves)
    assert all(dc22.is_open(prev, dc22.target(prev, action)) == (nxt.me != prev.me) for prev, action, nxt, _ in moves)
    assert dc22.target(moves[0].prev, Action.click(1, 1)) is None


def test_a_click_hits_a_card_on_its_coloured_pixels_only():
    with_kind = {card.kind: (step.prev, card) for step in walks("dc22", "win") for card in step.prev.cards}
    assert len(with_kind) == 6
    for state, card in with_kind.values():
        grid, (top, left, height, width) = arcread.draw(state), card.box
        for y in range(top, top + height):
            for x in range(left, left + width):
                coloured = card.color in (-1, grid[y][x])
                assert dc22.clicked(state, Action.click(x, y)) == (card if coloured else None)
        assert dc22.clicked(state, Action.click(left + width, top)) != card
        assert dc22.clicked(state, "up") is None


def test_a_big_card_transposes_a_hubs_arms():
    turned = [
        (dc22.clicked(prev, action), before, after)
        for prev, action, nxt, _ in walks("dc22", "win")
        for before, after in zip(prev.hubs, nxt.hubs, strict=False)
        if before.cell == after.cell and before.arms != after.arms
    ]
    assert turned
    assert all(dc22.is_big(card) and dc22.transposed_arms(before) == after.arms for card, before, after in turned)
