"""Runs that share a file, gaps in a recording, and the reply that the toolkit repeats."""

import itertools
import json
import subprocess

import pytest
from clitools import ARCREAD, GAMES, broken, rows, run, steps, write_lines, write_steps


def session(game, guid, name="win", count=25):
    return [{**step, "guid": guid} for step in steps(game, count, name)]


def in_turns(*sessions):
    return [step for turn in itertools.zip_longest(*sessions) for step in turn if step]


def without(lines, *keys):
    return [{key: value for key, value in line.items() if key not in keys} for line in lines]


def plain(lines):
    return without(lines, "source", "index", "run")


@pytest.fixture(params=list(itertools.combinations_with_replacement(GAMES, 2)), ids="+".join)
def pair(request):
    return session(request.param[0], "a"), session(request.param[1], "b", "explore-1")


@pytest.mark.parametrize("mix", [in_turns, lambda a, b: a + b], ids=["interleaved", "joined"])
def test_each_guid_is_checked_as_if_it_were_alone(tmp_path, pair, mix):
    alone = [line for one in pair for line in rows("check", "--json", write_steps(tmp_path / "one", one))]
    mixed = mix(*pair)
    lines = rows("check", "--json", write_steps(tmp_path / "both", mixed))
    assert plain(lines) == plain(alone)
    places = [[n for n, step in enumerate(mixed) if step["guid"] == guid][1:] for guid in "ab"]
    assert [line["index"] for line in lines] == places[0] + places[1]


def test_tracking_keeps_the_order_of_the_file(tmp_path, pair):
    lines = rows("parse", "--track", write_steps(tmp_path / "both", in_turns(*pair)))
    assert [(line["index"], line.get("run", 0)) for line in lines] == [(n, n % 2) for n in range(50)]
    for number, one in enumerate(pair):
        assert plain(lines[number::2]) == plain(rows("parse", "--track", write_steps(tmp_path / "one", one)))


def test_stored_readings_fall_into_the_same_runs(tmp_path, pair):
    path = write_steps(tmp_path / "both", in_turns(*pair))
    stored = rows("check", "--json", write_lines(tmp_path / "stored", rows("parse", path)))
    assert [line["index"] for line in stored] == [line["index"] for line in rows("check", "--json", path)]


def test_lost_actions_are_judged_run_by_run(tmp_path):
    lost = [{**step, "action_input": {"id": 0}} for step in session("tu93", "b")]
    done = run("parse", write_steps(tmp_path / "both", in_turns(session("tu93", "a"), lost)))
    assert ["action" in json.loads(line) for line in done.stdout.splitlines()] == [True, False] * 25
    assert done.stderr.count("warning") == 1


def test_a_step_without_a_guid_stays_in_its_run(tmp_path):
    datas = session("tu93", "a")
    datas[0]["guid"] = datas[7]["guid"] = None
    assert len(rows("check", "--json", write_steps(tmp_path / "run", datas))) == 24


def test_lists_of_steps_are_runs_of_their_own(tmp_path):
    episode = {"score": 3, "steps": [{**step, "guid": None} for step in steps("tu93", 6)[1:]]}
    lines = rows("check", "--json", write_lines(tmp_path / "run", [{"episodes": [episode, episode]}, episode]))
    assert [line["index"] for line in lines] == [n for n in range(15) if n % 5]


def test_a_live_pipe_is_answered_when_a_second_run_begins():
    with subprocess.Popen([ARCREAD, "check", "--json", "-"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as live:
        for number, guid in enumerate("ab"):
            live.stdin.write("".join(json.dumps(step) + "\n" for step in session("tu93", guid, count=2)).encode())
            live.stdin.flush()
            assert json.loads(live.stdout.readline())["index"] == 2 * number + 1
        live.stdin.close()


def test_a_run_that_comes_back_after_long_silence_begins_again(tmp_path):
    first = session("dc22", "a", count=6)
    filler = [{"guid": "b", "action_input": {"id": 1}, "frame": []}] * 5000
    done = run("check", "--json", write_steps(tmp_path / "run", first[:3] + filler + first[3:]))
    assert "step 5003: a run goes on after it seemed over" in done.stderr
    assert [json.loads(line)["index"] for line in done.stdout.splitlines()][-2:] == [5004, 5005]


DAMAGE = {
    "half a line": lambda line: line[: len(line) // 2] + "\n",
    "half a line that the next is appended to": lambda line: line[: len(line) // 2],
    "a few bytes that the next is appended to": lambda line: line[:20],
    "the end of a line": lambda line: line[len(line) // 2 :],
    "a log line": lambda _: "INFO 12:00:01 retrying\n",
    "a log line in brackets": lambda _: "[2026-01-01 12:00:01] retrying\n[INFO] again\n",
    "a log line without a newline": lambda _: "retrying...",
    "a traceback": lambda _: 'Traceback (most recent call last):\n  File "a.py", line 1\nKeyError: {}\n',
    "a log line inside a line": lambda line: line[:999] + "INFO retrying\n" + line[999:],
    "zeros": lambda _: "\0" * 5000 + "\n",
    "a bad colour": lambda line: line.replace("[[[", "[[[99", 1),
}


@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.parametrize("game", GAMES)
def test_nothing_is_judged_across_a_damaged_line(tmp_path, game, damage):
    path = write_steps(tmp_path / "run", steps(game, 8))
    whole = rows("parse", path)
    lines = path.read_text().splitlines(keepends=True)
    path.write_text("".join([*lines[:3], DAMAGE[damage](lines[3]), *lines[4:]]))
    read = rows("parse", path, status=2)
    assert without(read, "index", "after_gap") == without(whole[:3] + whole[4:], "index")
    assert [line["index"] for line in read if line.get("after_gap")] == [3]
    assert [message.split(": ")[2] for message in run("parse", path).stderr.splitlines()] == ["line 4"]
    for checked in (path, write_lines(tmp_path / "stored", read)):
        verdicts = [json.loads(line) for line in run("check", "--json", checked).stdout.splitlines()]
        assert broken(verdicts) == []
        assert [line["index"] for line in verdicts if "TRUE" in line["verdicts"].values()] == [1, 2, 4, 5, 6]


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_first_line_loses_only_itself(tmp_path, damage):
    path = write_steps(tmp_path / "run", steps("tu93", 4))
    whole = rows("parse", path)
    first, *rest = path.read_text().splitlines(keepends=True)
    path.write_text("".join([DAMAGE[damage](first), *rest]))
    done = run("parse", path)
    if damage == "zeros":
        assert "binary" in done.stderr
    else:
        assert without(map(json.loads, done.stdout.splitlines()), "index") == without(whole[1:], "index")
        assert "line 1" in done.stderr


def test_a_gap_breaks_every_run_that_is_open(tmp_path, pair):
    lines = write_steps(tmp_path / "run", in_turns(*pair)).read_text().splitlines(keepends=True)
    (tmp_path / "run").write_text("".join([*lines[:11], "lost\n", *lines[12:]]))
    assert [line["index"] for line in rows("parse", tmp_path / "run", status=2) if "after_gap" in line] == [11, 12]
    assert broken(rows("check", "--json", tmp_path / "run", status=2)) == []


@pytest.mark.parametrize("game", GAMES)
def test_a_repeated_reply_at_the_start_of_a_level_is_a_reset(tmp_path, game):
    datas = steps(game)
    start = next(n for n, step in enumerate(datas) if step["levels_completed"])
    path = write_steps(tmp_path / "run", [*datas[:start], *[datas[start]] * 3, *datas[start + 1 :]])
    for frames in ("last", "all"):
        assert {line["index"] for line in rows("parse", "--frames", frames, path) if line["action"]["id"] == 0} == {
            0,
            start + 1,
            start + 2,
        }
    assert broken(rows("check", "--json", path)) == []


def test_a_repeated_reply_within_a_level_keeps_its_action(tmp_path):
    datas = steps("tu93", 3)
    lines = rows("parse", write_steps(tmp_path / "run", [*datas, datas[-1]]))
    assert lines[3]["action"] == lines[2]["action"] != {"id": 0}


def test_tracking_says_when_a_run_comes_back_after_long_silence(tmp_path):
    first = session("dc22", "a", count=6)
    filler = [{"guid": str(n // 600), "action_input": {"id": 1}, "frame": []} for n in range(1800)]
    done = run("parse", "--track", write_steps(tmp_path / "run", first[:3] + filler + first[3:]))
    assert done.stderr.count("warning") == done.stderr.count("step 1803: a run goes on after it seemed over") == 1
    assert all("hidden" in json.loads(line) for line in done.stdout.splitlines()[-3:])
