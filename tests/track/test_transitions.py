"""`arcread transitions` gives what Python's rules get, in the shape that its schema says."""

import json

import pytest
from clitools import FIXTURES, GAMES, ROOT, recording, rows, run
from jsonschema import Draft202012Validator

import arcread

SCHEMA = Draft202012Validator(json.loads((ROOT / "schema" / "transition.schema.json").read_text()))
SHARED_KEYS = ["source", "index", "mark", "level_prev", "level_next", "state_prev", "state_next"]


def as_json(value):
    return value and json.loads(json.dumps(value.to_dict()))


def assert_same(lines, transitions):
    for line, (prev, action, after, ctx) in zip(lines, transitions, strict=True):
        assert (line["prev"], line["next"]) == (as_json(prev), as_json(after))
        assert line["action"] == {
            key: getattr(action, key) for key in ("id", "x", "y") if getattr(action, key) is not None
        }
        assert [line["ctx"][key] for key in SHARED_KEYS] == [ctx[key] for key in SHARED_KEYS]
    for line in {line["ctx"]["mark"]: line for line in lines}.values():
        SCHEMA.validate(line)


@pytest.mark.parametrize("game", GAMES)
def test_states_are_those_of_python(game):
    path = recording(game, "explore-1")
    lines, transitions = rows("transitions", path), list(arcread.transitions(path))
    assert_same(lines, transitions)
    assert {line["ctx"]["mark"] for line in lines} == {"walk", "level", "reset", "ended"}
    for line, (prev, _, after, ctx) in zip(lines, transitions, strict=True):
        found = [line["ctx"][key] for key in ("under", "start", "hidden_prev", "hidden_next")]
        assert found == [ctx["under"], as_json(ctx["start"]), prev.hidden, after.hidden]


@pytest.mark.parametrize("path", [FIXTURES / "games" / "vc33.recording.jsonl.gz", recording("tu93", "explore-1")])
def test_scenes_are_those_of_python_and_of_objects(path):
    lines = rows("transitions", "--on", "scenes", path)
    assert_same(lines, arcread.transitions(path, on="scenes"))
    scenes = rows("objects", path)
    walks = [line for line in lines if line["ctx"]["mark"] == "walk"]
    assert len(walks) > 100
    assert all([line["prev"], line["next"]] == scenes[line["index"] - 1 : line["index"] + 1] for line in walks)


def test_a_game_without_a_reader_is_a_finding():
    done = run("transitions", FIXTURES / "games" / "ls20.recording.jsonl.gz")
    line = json.loads(done.stdout.splitlines()[0])
    assert (done.returncode, line["prev"], line["next"], line["ctx"]["mark"]) == (1, None, None, "unreadable")
    assert done.stderr.count("--on scenes") == 1
    assert SCHEMA.is_valid(line)
    assert not SCHEMA.is_valid({**line, "ctx": {**line["ctx"], "mark": "walk"}})
