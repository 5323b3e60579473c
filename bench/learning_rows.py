"""The rows for learning rules, predicting and searching by them."""

from __future__ import annotations

import ctypes
import importlib
import itertools
import runpy
import time
from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path
from typing import Any

import numpy as np
from measure import FIXTURES, ROOT, Bench, Row, run
from scene_rows import NAMES, Run, cut_down, pixel_of

LEARNING_KINDS = ["predict", "long-run", "search"]
LONG_RUN, SAMPLE = 100_000, 20_000
MOST_BYTES = 64e6
STATES_IN_C, STATES_IN_PYTHON = 200_000, 30_000


def steps_of(package: Any, played: Run) -> list[tuple[Any, Any]]:
    actions = [package.Action(NAMES.index(action["id"]), *pixel_of(action)) for action in played.actions]
    return list(zip(played.grids, actions, strict=True))


def play(tracker: Any, steps: Any) -> None:
    for grid, action in steps:
        if action.id:
            _ = tracker.predict([action]).grid
        tracker.feed(grid, action)


def time_steps(make_tracker: Any, runs: list[list[tuple[Any, Any]]]) -> float:
    start = time.process_time()
    for steps in runs:
        play(make_tracker(sheet="none"), steps)
    return (time.process_time() - start) / sum(map(len, runs))


def recoloured(runs: list[list[tuple[Any, Any]]]) -> Iterator[tuple[Any, Any]]:
    """The runs again and again in new colours, so that there is always more to learn."""
    chance = np.random.default_rng(0)
    for steps in itertools.cycle(runs):
        colors = chance.permutation(16).astype(np.uint8)
        yield from ((colors[grid], action) for grid, action in steps)


class MallocInfo(ctypes.Structure):
    """glibc's `struct mallinfo2`."""

    _fields_ = (
        ("before", ctypes.c_size_t * 4),
        ("mapped", ctypes.c_size_t),
        ("between", ctypes.c_size_t * 2),
        ("in_heap", ctypes.c_size_t),
        ("after", ctypes.c_size_t * 2),
    )


def bytes_allocated() -> int:
    """The process's size would not do: it hides what reuses the room that earlier rows have freed."""
    mallinfo = ctypes.CDLL(None).mallinfo2
    mallinfo.restype = MallocInfo
    info = mallinfo()
    return int(info.in_heap + info.mapped)


def long_run(runs: list[list[tuple[Any, Any]]]) -> tuple[float, float, float]:
    """The time of a step at first and at last, and the most memory that the tracker held between samples."""
    before, times, sizes = bytes_allocated(), [], []
    tracker, steps = importlib.import_module("arcread").Tracker(sheet="none"), recoloured(runs)
    for _ in range(LONG_RUN // SAMPLE):
        start = time.process_time()
        play(tracker, itertools.islice(steps, SAMPLE))
        times.append((time.process_time() - start) / SAMPLE)
        sizes.append(bytes_allocated() - before)
    return times[0], times[-1], max(sizes)


def time_search(package: Any, world: Any, states: int, **how: Any) -> float:
    start = time.process_time()
    plan = package.solve(world, actions=[package.Action(key) for key in range(1, 5)], max_states=states, **how)
    if plan.status != "gave_up":
        raise RuntimeError(f"the search ended early: {plan.status}")
    return (time.process_time() - start) / states


def search_row(bench: Bench) -> Row:
    """Both look for a place that cannot be reached, in the last level."""
    package, learnt = bench.package, bench.scratch / "sk01.txt"
    recording, model = FIXTURES / "community/sk01.recording.jsonl.gz", ROOT / "examples/sk01_model.py"
    run(bench.command, "rules", "learn", "--sheet", model.with_name("sk01.txt"), recording, "-o", learnt)
    *_, world = package.levels(recording, model=model).values()
    ours = partial(time_search, package, world, STATES_IN_C, model=package.Rules(learnt), to=(63, 63))
    step = runpy.run_path(str(model))["transition"]
    peer = partial(time_search, package, world, STATES_IN_PYTHON, step=step, goal=lambda _: False)
    return Row("search", "A state of a search, sk01", ours, "Python", peer, 20, 3)


def learning_rows(bench: Bench, folder: Path) -> Iterator[Row]:
    package, paths = bench.package, sorted(folder.rglob("*.recording.jsonl*"))
    runs = [steps_of(package, cut_down(path, bench.scratch / "run.jsonl")) for path in paths]
    counting = importlib.import_module("counting_predictor")  # it needs the package
    ours, peer = partial(time_steps, package.Tracker, runs), cache(partial(time_steps, counting.Tracker, runs))
    yield Row("predict", "Python predict and feed", ours, "counting", peer, 10, 3)

    figures = cache(partial(long_run, runs))
    yield Row("long-run", "A step, after 100,000", lambda: figures()[1], "at first", lambda: figures()[0], 0.8, 1)
    yield Row(
        "long-run", "Memory for those", lambda: figures()[2], "the limit", lambda: MOST_BYTES, 1, 1, in_bytes=True
    )
    yield search_row(bench)
