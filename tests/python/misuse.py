"""Calls everything public with every kind of value, right or wrong. Exceptions are fine; a crash is not.

It prints each name before it tries it, and runs in a process of its own: `python misuse.py FIXTURES`.
"""

import contextlib
import copy
import faulthandler
import gc
import inspect
import io
import itertools
import pickle
import sys
import warnings
from pathlib import Path

import numpy as np
import pandas as pd

import arcread


class Liar:
    """Claims to be a grid or a picture, and holds much less."""

    dtype = None

    def __init__(self, *shape):
        self.shape = shape

    def __array__(self, *_, **__):
        return np.zeros((2, 2, 3), np.uint8)

    def tolist(self):
        return [[0] * 64]


def products(fixtures):
    """One of each thing that the package hands out."""
    run = list(itertools.islice(arcread.readings(fixtures / "runs/dc22/win.recording.jsonl.gz"), 3))
    tracker = arcread.Tracker()
    reading = [tracker.feed(step) for step in run][-1]
    report = arcread.check(run, lambda *_: False)
    maze = arcread.read(fixtures / "tu93.png").state
    states = [reading.state, maze, reading.state.hidden, arcread.solve(maze)]
    scenes = [reading.scene, reading.scene.objects[-1], next(arcread.transitions(run, on="scenes"))]
    checks = [*scenes, report, report.failures[0], tracker.transition]
    return [
        run,
        tracker,
        reading,
        arcread.read([]),
        arcread.readings(run),
        *states,
        *checks,
        arcread.Action.click(1, 2),
    ]


def oddities():
    endless = []
    endless.append(endless)
    arrays = [np.zeros((64, 64), int), np.full((64, 64), 200, np.uint8), np.zeros((0, 64, 64)), np.zeros((1, 1, 4))]
    frames = [{}, {"frame": 1}, {"frame": [[[0] * 64] * 64], "levels_completed": 2**40, "action_input": {"id": 99}}]
    plain = [None, True, -1, 2**70, float("nan"), "", "\0", "\ud800", b"", b"\xff{", (), (1, 2), (9, 9, 2**40, 2**40)]
    return [*plain, endless, *arrays, *frames, Liar(64, 64), Liar(900, 900, 3), io.BytesIO(b"{}"), object(), print]


def use(result):
    if inspect.isgenerator(result) or isinstance(result, map):
        result = list(itertools.islice(result, 5))
    repr(result)


def attempt(function, *arguments, **options):
    with contextlib.suppress(Exception):
        use(function(*arguments, **options))


def misuse(function, values, good):
    """Each value in each of the function's places, with good values in the places before it."""
    attempt(function)
    try:
        parameters = list(inspect.signature(function).parameters.values())
    except ValueError:
        parameters = []
    needed = sum(parameter.default is parameter.empty for parameter in parameters)
    for value in values:
        attempt(function, *[value] * max(needed, 1))
        for first, parameter in itertools.product(good, parameters):
            if parameter is not parameters[0] or parameter.default is not parameter.empty:
                attempt(function, *[first][:needed], **{parameter.name: value})


def main():
    faulthandler.enable()
    warnings.simplefilter("ignore")
    made = products(Path(sys.argv[1]))
    values = made + oddities()
    good = [made[0], next(value for value in made if isinstance(value, arcread.tu93.State))]
    for module in (arcread, arcread.tu93, arcread.dc22):
        for name in module.__all__:
            print(name, flush=True)
            if callable(getattr(module, name)):
                misuse(getattr(module, name), values, good)
    for thing in made[1:]:
        for duplicate in (copy.copy, copy.deepcopy, lambda value: pickle.loads(pickle.dumps(value)), pd.DataFrame):
            attempt(duplicate, thing)
            attempt(duplicate, [thing, thing])
        attempt(lambda one: pd.DataFrame([one, one]).copy().to_string(), thing)
        attempt(lambda one: copy.deepcopy(vars(one)), thing)
        for name in dir(thing):
            if not name.startswith("_") or name == "_repr_png_":
                print(f"{type(thing).__name__}.{name}", flush=True)
                attempt(getattr, thing, name)
                attempt(lambda kind, name: getattr(object.__new__(kind), name), type(thing), name)
                with contextlib.suppress(Exception):
                    if inspect.ismethod(getattr(thing, name)):
                        misuse(getattr(thing, name), values, good)
        gc.collect()


main()
