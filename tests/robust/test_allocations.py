"""Each allocation fails in turn. The result is then an error that says so, or is just what it would have been."""

import gzip
import json

import numpy as np
import pytest
from robusttools import (
    FIXTURES,
    GAMES,
    PALETTE,
    animation,
    drive,
    first_lines,
    grids,
    hex_text,
    image,
    nested,
    npy,
    npz,
    pictures,
    readings,
    recording,
    saved,
)

SCREENS = ["figure/05.png", "grid-lines/03.png", "jpeg/14.jpg", "not-a-screen/02.png", "smoothed/07.png"]
STREAMED = [
    "parse",
    "parse --track --frames all",
    "grid",
    "segments",
    "check --json",
    "transitions",
    "describe --full --map",
]
OTHERS = [
    "check",
    "check --rules published --infer-actions",
    "show",
    "show -o -",
    "render",
    "render --format png",
    "solve",
    "solve --json",
    "solve --lean",
    "replay -o -",
    "lean -o -",
    "library",
]


def starve(folder, *words, streamed=False):
    """What a `streamed` command prints before it fails must be right too."""
    unharmed, runs = drive(folder, "starve", *words)
    failed = [run for run in runs if run[1:] != unharmed[1:]]
    assert failed
    assert [run for run in failed if run.status != 2 or "out of memory" not in run.messages][:5] == []
    assert [run for run in failed if streamed and run.likeness == "other"][:5] == []


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("command", STREAMED + OTHERS)
def test_commands(tmp_path, game, command):
    (tmp_path / "run").write_bytes(recording(game, 3))
    starve(tmp_path, *command.split(), "run", streamed=command in STREAMED)


def samples(game):
    return {
        **pictures(game),
        "webp": saved(image(grids(game)[0]), "WEBP", lossless=True),
        "gzip": gzip.compress(recording(game)),
        "utf-16": recording(game).decode().encode("utf-16"),
        "text": hex_text(grids(game)[0]),
        "npy": npy(grids(game)),
        "npz": npz(actions=[1], grids=grids(game), picture=np.array(image(grids(game)[0]).convert("RGB"))),
        "nested": nested(game),
        "title": b"A title\n" + recording(game),
    }


@pytest.mark.parametrize("kind", samples(GAMES[0]))
def test_kinds_of_input(tmp_path, kind):
    (tmp_path / "input").write_bytes(samples(GAMES[0])[kind])
    starve(tmp_path, "parse", "input", streamed=True)


@pytest.mark.parametrize("command", ["check --json", "parse --track"])
def test_runs_that_take_turns(tmp_path, command):
    (tmp_path / "input").write_bytes(nested(GAMES[0]))
    starve(tmp_path, *command.split(), "input")


@pytest.mark.parametrize("name", SCREENS)
def test_finding_the_screen(tmp_path, name):
    starve(tmp_path, "parse", FIXTURES / "screens" / name, streamed=True)


@pytest.mark.parametrize("game", GAMES)
def test_stored_readings(tmp_path, game):
    (tmp_path / "readings").write_bytes(readings(game, 1))
    starve(tmp_path, "render", "readings", streamed=True)


@pytest.mark.parametrize("command", ["check --json", "replay -o -", "show -o -"])
def test_an_animation(tmp_path, command):
    (tmp_path / "run").write_bytes(animation(GAMES[0], "GIF"))
    starve(tmp_path, *command.split(), "run")


@pytest.mark.parametrize("command", ["replay", "transitions --on scenes"])
def test_a_game_without_a_reader(tmp_path, command):
    with gzip.open(FIXTURES / "games" / "ls20.recording.jsonl.gz") as lines:
        (tmp_path / "run").write_bytes(b"".join(next(lines) for _ in range(3)))
    starve(tmp_path, *command.split(), "--sheet", "none", "run", streamed=command != "replay")


def test_verdict_lines(tmp_path):
    failure = {"rule": "a", "expected": {"x": 1}, "seen": "no", "cells": [[1, 2]]}
    line = {"source": "x/run", "index": 1, "verdicts": {"a": False}, "failures": [failure], "sentences": {"a": "So."}}
    (tmp_path / "run").write_bytes(recording(GAMES[0]))
    (tmp_path / "lines").write_text(json.dumps(line))
    starve(tmp_path, "replay", "--verdicts", "lines", "run")


@pytest.mark.parametrize("command", ["parse --jobs 2", "check --jobs 1"])
def test_a_folder(tmp_path, command):
    (tmp_path / "runs" / "more").mkdir(parents=True)
    (tmp_path / "runs" / "more" / "run.jsonl").write_bytes(recording(GAMES[0]))
    for number, grid in enumerate(grids(GAMES[0])):
        image(grid).save(tmp_path / "runs" / f"{number}.png")
    starve(tmp_path, *command.split(), "runs")


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("options", ["", "--json --readings readings", "--readings readings --overlays misses"])
def test_accuracy(tmp_path, game, options):
    label = json.loads(first_lines(game, "labels", 1)[0])
    label["state"]["hud"] = 1
    (tmp_path / "runs").mkdir()
    (tmp_path / "runs" / "a.recording.jsonl").write_bytes(recording(game, 1))
    (tmp_path / "runs" / "a.labels.jsonl").write_text(json.dumps(label) + "\n")
    objects = label["state"].get("cards") or label["state"]["cells"]
    objects[:] = [{**objects[0], "color": 0} if game == "dc22" else [9, 9], *objects[2:]]
    (tmp_path / "readings").write_text(json.dumps({**label, "source": "runs/a.recording.jsonl", "status": "exact"}))
    starve(tmp_path, "accuracy", *options.split(), "runs")


@pytest.mark.parametrize("options", ["--readings scenes", "--sheet none"])
def test_accuracy_of_scenes(tmp_path, options):
    (tmp_path / "runs").mkdir()
    for kind in ("recording", "moves"):
        with gzip.open(FIXTURES / "games" / f"ls20.{kind}.jsonl.gz") as lines:
            (tmp_path / "runs" / f"a.{kind}.jsonl").write_bytes(next(lines) + next(lines))
    scenes = [
        {
            "objects": [{"id": 1, "box": [45, x], "rows": ["99999"] * 5}],
            "events": [{"event": "moved", "id": 1, "by": [0, -5]}],
        }
        for x in (34, 29)
    ]
    (tmp_path / "scenes").write_text("\n".join(map(json.dumps, scenes)))
    starve(tmp_path, "accuracy", *options.split(), "runs")


@pytest.mark.parametrize(
    "command", ["palette", "palette learn picture grid", "parse --palette colors picture", "rules", "check --help"]
)
def test_palettes_and_lists(tmp_path, command):
    image(grids(GAMES[0])[0], 2).save(tmp_path / "picture", "PNG")
    (tmp_path / "grid").write_bytes(hex_text(grids(GAMES[0])[0]))
    (tmp_path / "colors").write_bytes(PALETTE)
    starve(tmp_path, *command.split())
