"""The command's real output fits the schemas, and the schemas turn wrong output away."""

import json

import pytest
from clitools import FIXTURES, GAMES, ROOT, recording, run, steps, write_steps
from jsonschema import Draft202012Validator


def validator(name):
    schema = json.loads((ROOT / "schema" / f"{name}.schema.json").read_text())
    Draft202012Validator.check_schema(schema)
    return Draft202012Validator(schema)


READING, VERDICT = validator("reading"), validator("verdict")


def output(*words):
    done = run(*words)
    assert done.returncode in (0, 1), done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


def outline(value):
    if isinstance(value, dict):
        return tuple((key, outline(item)) for key, item in value.items())
    return frozenset(map(outline, value)) if isinstance(value, list) else type(value)


def validate(schema, lines):
    """Validation is slow, so it takes one line of each status and outline."""
    assert lines
    for line in {(line.get("status"), outline(line)): line for line in lines}.values():
        schema.validate(line)


@pytest.mark.parametrize("game", GAMES)
def test_tracked_readings_fit(game):
    validate(READING, output("parse", "--track", recording(game, "explore-1")))


def test_readings_of_every_status_fit(tmp_path):
    datas = steps("tu93", 4)
    datas[2]["frame"][-1][0][0] = 8
    datas[3]["frame"] = []
    lines = output("parse", "--frames", "all", write_steps(tmp_path / "run.jsonl", datas))
    lines += output("parse", FIXTURES / "screens" / "other-games", FIXTURES / "dc22.png")
    assert {line["status"] for line in lines} == {"exact", "moving", "partial", "unknown", "empty"}
    validate(READING, lines)


@pytest.mark.parametrize("game", GAMES)
def test_verdicts_fit(game):
    validate(VERDICT, output("check", "--json", recording(game, "explore-1")))
    published = output("check", "--json", "--rules", "published", FIXTURES / "runs" / game)
    assert any(line["failures"] for line in published)
    validate(VERDICT, published)


@pytest.mark.parametrize(
    ("game", "key", "value"),
    [
        ("tu93", "player", [1]),
        ("tu93", "facing", "north"),
        ("tu93", "sentries", [{"cell": [0, 0]}]),
        ("tu93", "hud", 65),
        ("dc22", "open", None),
        ("dc22", "pads", [{"cell": [0, 0], "pair": 4}]),
        ("dc22", "claw", {}),
    ],
)
def test_a_further_key_fits_and_a_wrong_value_does_not(game, key, value):
    [line] = output("parse", FIXTURES / f"{game}.png")
    assert READING.is_valid({**line, "new": 1, "state": {**line["state"], "new": 1}})
    assert not READING.is_valid({**line, "state": {**line["state"], key: value}})
    assert not READING.is_valid({**line, "state": None})


def test_a_wrong_verdict_does_not_fit():
    line = {"source": "", "index": 1, "verdicts": {"a": "NA"}, "failures": []}
    assert VERDICT.is_valid(line)
    assert not VERDICT.is_valid({**line, "verdicts": {"a": "MAYBE"}})
    assert not VERDICT.is_valid({**line, "failures": [{"rule": "a"}]})
