"""A game that has only a reader works wherever a reader is enough, and elsewhere is told what it lacks."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from clitools import ARCREAD, ROOT, hex_of, write_lines, write_steps

BUILD = Path(ARCREAD).parent / "tests" / "games" / "dot"
# The action, the level, the dot and the band.
STEPS = [(0, 0, [1, 1], 40), (4, 0, [1, 2], 39), (2, 1, [5, 0], 40), (1, 1, [4, 0], 39), (0, 1, [5, 0], 40)]
STATES = [{"game": "dot", "dot": dot, "hud": hud} for _, _, dot, hud in STEPS]


def grid_of(state):
    def color(y, x):
        return 0 if x == 0 and y < state["hud"] else 11 if [y // 8, x // 8] == state["dot"] else 15

    return [[color(y, x) for x in range(64)] for y in range(64)]


def run(*words):
    return subprocess.run([BUILD / "dot_command", *words], capture_output=True, text=True, check=False)


def rows(*words):
    done = run(*words)
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


@pytest.fixture
def recording(tmp_path):
    frames = [
        {"frame": [grid_of(state)], "action_input": {"id": action}, "levels_completed": level, "state": "NOT_FINISHED"}
        for (action, level, _, _), state in zip(STEPS, STATES, strict=True)
    ]
    return write_steps(tmp_path / "run.recording.jsonl", frames)


@pytest.mark.parametrize("flags", [[], ["--track"], ["--game", "dot"]])
def test_its_screens_are_read_exactly(recording, flags):
    assert [(line["status"], line["state"]) for line in rows("parse", *flags, recording)] == [
        ("exact", state) for state in STATES
    ]


def test_its_states_are_drawn_and_read_back_from_a_picture(tmp_path):
    state = write_lines(tmp_path / "state.json", STATES[1:2])
    assert run("render", state).stdout.split() == hex_of(grid_of(STATES[1]))
    assert run("render", "-o", tmp_path / "dot.png", state).returncode == 0
    assert rows("parse", tmp_path / "dot.png")[0]["state"] == STATES[1]


def test_its_reader_is_scored(recording):
    labels = [{"index": index, "level": STEPS[index][1], "state": state} for index, state in enumerate(STATES)]
    path = recording.with_name("run.labels.jsonl")
    write_lines(path, labels)
    assert run("accuracy", recording.parent).returncode == 0
    write_lines(path, [{**labels[0], "state": STATES[1]}, *labels[1:]])
    assert run("accuracy", recording.parent).returncode == 1


def test_its_transitions_are_marked(recording):
    lines = rows("transitions", recording)
    assert [line["ctx"]["mark"] for line in lines] == ["walk", "level", "walk", "reset"]
    assert [line["next"]["dot"] for line in lines] == [state["dot"] for state in STATES[1:]]


@pytest.mark.parametrize("command", ["describe", "show", "replay"])
def test_it_is_shown_as_any_game_is(command, recording):
    done = run(command, recording)
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout


@pytest.mark.parametrize(("command", "lack"), [("check", "exact rules"), ("solve", "forward model"), ("lean", "")])
def test_a_command_that_needs_more_says_what_the_game_lacks(command, lack, recording):
    done = run(command, recording)
    assert (done.returncode, done.stdout) == (2, "")
    assert f"dot has no {lack}" in done.stderr


def test_python_gives_a_mapping_and_checks_the_users_rules(recording):
    program = """if True:
        import sys, arcread
        def assert_band_drains(prev, action, next, ctx):
            return ctx["mark"] != "walk" or next["hud"] == prev["hud"] - 1
        def assert_dot_stays(prev, action, next, ctx):
            return ctx["mark"] != "walk" or next["dot"] == prev["dot"]
        report = arcread.check(sys.argv[1], {"drains": assert_band_drains, "stays": assert_dot_stays})
        print([(failure.rule, failure.index) for failure in report.failures])
    """
    library = BUILD / "libdot_library.so"
    environment = {**os.environ, "PYTHONPATH": str(ROOT / "python"), "ARCREAD_LIBRARY": str(library)}
    output = subprocess.check_output([sys.executable, "-c", program, recording], env=environment, text=True)
    assert output == "[('stays', 1), ('stays', 3)]\n"
