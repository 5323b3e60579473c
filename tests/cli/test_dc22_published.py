"""The published rules of dc22: where the real game breaks them, and that each can be broken."""

import copy
import functools
import json

import pytest
from clitools import recording, rows, run, write_lines


def verdicts(path):
    lines = run("check", "--rules", "published", "--json", path).stdout.splitlines()
    return {line["index"]: line["verdicts"] for line in map(json.loads, lines)}


@functools.cache
def explored():
    return rows("parse", recording("dc22", "explore-2")), verdicts(recording("dc22", "explore-2"))


def failures(judged):
    return [(index, rule) for index, truths in judged.items() for rule, truth in truths.items() if truth == "FALSE"]


def test_the_real_game_breaks_them_only_where_the_docs_say():
    assert failures(explored()[1]) == [
        (904, "bands_notch"),
        (969, "bands_notch"),
        (1996, "union_open"),
        (1999, "union_open"),
    ]
    assert failures(verdicts(recording("dc22"))) == []


def undo(before, after):
    after["state"] = before["state"]


def shove_player(_before, after):
    after["state"]["me"] = [15, 0]


def lay_floor(_before, after):
    after["state"]["bridges"].append({"cell": [15, 0], "color": 15, "solid": True})


def raise_level(_before, after):
    after["level"] += 1


def changed(key):
    return lambda before, after: before["state"][key] != after["state"][key]


def pad_appears(before, after):
    return len(after["state"]["pads"]) > len(before["state"]["pads"])


@pytest.mark.parametrize(
    ("rule", "suits", "tamper"),
    [
        ("move", changed("me"), undo),
        ("reach_goal", changed("me"), raise_level),
        ("phase_flip", changed("bridges"), undo),
        ("hub_transpose", changed("hubs"), undo),
        ("bars_shift", changed("bars"), undo),
        ("bands_notch", changed("bands"), undo),
        ("teleport", changed("me"), shove_player),
        ("icon_cycles_pad", changed("pads"), undo),
        ("pickup", changed("icons"), undo),
        ("under_revealed", pad_appears, undo),
        ("click_nothing", changed("hud"), lay_floor),
        ("click_keeps_player", changed("hud"), shove_player),
        ("click_touches_own_cells", changed("hubs"), lay_floor),
        ("move_keeps_map", changed("me"), lay_floor),
        ("reset_to_start", changed("me"), undo),
        ("unmodeled_cards_leave_model_alone", changed("claw"), shove_player),
    ],
)
def test_each_rule_can_be_false(rule, suits, tamper, tmp_path):
    readings, judged = explored()
    passed = [
        n for n in judged if judged[n][rule] == "TRUE" and readings[n - 1]["state"] and suits(*readings[n - 1 : n + 1])
    ]
    index = passed[1]  # by the second time, what the rule needs has been learnt
    after = copy.deepcopy(readings[index])
    tamper(readings[index - 1], after)
    assert verdicts(write_lines(tmp_path / "run.jsonl", [*readings[:index], after]))[index][rule] == "FALSE"
