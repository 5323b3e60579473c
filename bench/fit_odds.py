"""Fits the weights by which a learner turns signs into odds, and writes them to src/learn/weights.c.

Run it whenever a sign changes. The signs depend on what was predicted, so it plays the runs, fits the edits' weights,
builds again, and plays once more for the steps'. After a change to the order of the signs, run it twice.
"""

from __future__ import annotations

import argparse
import subprocess
import textwrap
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

WEIGHTS = Path(__file__).resolve().parents[1] / "src/learn/weights.c"
HEADER = """/* Written by bench/fit_odds.py. */
#include "learn/odds.h"

// clang-format off
"""
SIGNS, YES, WEIGHT_UNIT = 128, 16, 256  # as in odds.h
STEP, SUBJECT, RESULT, ODDS, FIRST_SIGN = range(5)  # the columns of signs.c
ON_AN_EDIT, ON_THE_STEP = range(2)
HAPPENS, NOTHING_HAPPENS = range(2)
LONG_SHOT, SAMPLED = -5 * YES, 0.1  # of the edits that fail at such odds, this share is enough
WRONG_PROMISE = 3  # how much more a wrong forecast counts
BATCH, RATE = 256, 0.01

Rows = NDArray[np.int16]
Numbers = NDArray[np.float64]


class Examples(NamedTuple):
    signs: Rows
    results: NDArray[np.bool_]  # a column for each bet
    shares: Numbers


def edit_examples(rows: Rows) -> Examples:
    """Each run counts about the same, and a step with many edits not much more than one with few."""
    rows = rows[rows[:, SUBJECT] == ON_AN_EDIT]
    easy = (rows[:, RESULT] != HAPPENS) & (rows[:, ODDS] < LONG_SHOT)
    edits_made = np.bincount(rows[:, STEP], rows[:, RESULT] == HAPPENS)
    shares = np.where(easy, 1 / SAMPLED, 1) / np.sqrt(np.maximum(1, edits_made[rows[:, STEP]])) / len(edits_made)
    shares /= np.sqrt(max(1, shares.sum() / 10))
    kept = ~easy | (np.random.default_rng(0).random(len(rows)) < SAMPLED)
    return Examples(rows[kept, FIRST_SIGN:], rows[kept, RESULT, None] == [HAPPENS, NOTHING_HAPPENS], shares[kept])


def step_examples(rows: Rows) -> Examples:
    rows = rows[rows[:, SUBJECT] == ON_THE_STEP]
    right = rows[:, RESULT] == 1
    return Examples(rows[:, FIRST_SIGN:], right[:, None], np.where(right, 1, WRONG_PROMISE) / (50 + len(rows)))


def fit(runs: Iterable[Examples], sum_count: int, decay: float, rounds: int) -> tuple[Numbers, Numbers]:
    """Logistic regression with one hidden layer, by Adam. The first sign is always YES, and carries the constants."""
    signs, results, shares = (np.concatenate(column) for column in zip(*runs, strict=True))
    signs = signs[:, : np.flatnonzero(signs.any(axis=0))[-1] + 1]
    mean, chance = signs.mean(axis=0) / YES, np.random.default_rng(0)
    sums, bets = chance.normal(0, 0.1, (len(mean), sum_count)), chance.normal(0, 0.1, (sum_count, results.shape[1]))
    fitted = [sums, np.zeros(sum_count), bets, np.zeros(results.shape[1])]
    speeds, spreads = [0 * part for part in fitted], [0 * part for part in fitted]
    for done, batch in enumerate(chance.choice(len(signs), (rounds, BATCH), p=shares / shares.sum())):
        given = signs[batch] / YES - mean
        hidden = np.maximum(given @ sums + fitted[1], 0)
        error = (1 / (1 + np.exp2(-np.clip(hidden @ bets + fitted[3], -30, 30))) - results[batch]) / BATCH
        blame = error @ bets.T * (hidden > 0)
        slopes = [given.T @ blame + decay * sums, blame.sum(0), hidden.T @ error + decay * bets, error.sum(0)]
        for part, slope, speed, spread in zip(fitted, slopes, speeds, spreads, strict=True):
            speed += 0.1 * (slope - speed)
            spread += 0.005 * (slope**2 - spread)
            part -= RATE * (1 - done / rounds) * speed / (np.sqrt(spread / (1 - 0.995 ** (done + 1))) + 1e-7)
    sums[0] += fitted[1] - mean @ sums
    used = np.abs(bets).max(axis=1) * WEIGHT_UNIT >= 1
    return sums.T[used], np.vstack([bets[used], fitted[3]]).T


def as_c(name: str, sums: Numbers, bets: Numbers) -> str:
    def table(rows: Numbers) -> str:
        lines = ("{" + ", ".join(str(round(weight * WEIGHT_UNIT)) for weight in row) + "}," for row in rows)
        return "\n".join(textwrap.fill(line, 110, initial_indent=" " * 8, subsequent_indent=" " * 9) for line in lines)

    return (
        f"const arc_weights {name} = {{\n    .sum_count = {len(sums)},\n    .bet_count = {len(bets)},\n"
        f"    .sums = {{\n{table(sums)}\n    }},\n    .bets = {{\n{table(bets)}\n    }}}};\n"
    )


def write(name: str, sums: Numbers, bets: Numbers) -> None:
    """Replaces one of the file's two tables."""
    tables = ["const " + table.strip() + "\n" for table in WEIGHTS.read_text().split("const ")[1:]]
    WEIGHTS.write_text(HEADER + "\n".join(as_c(name, sums, bets) if name in table else table for table in tables))


def play(build: Path, recordings: list[Path]) -> Iterable[Rows]:
    subprocess.run(["cmake", "--build", build, "--target", "bench_signs"], check=True)
    for path in recordings:
        done = subprocess.run([build / "bench/bench_signs", path], check=True, stdout=subprocess.PIPE)
        yield np.frombuffer(done.stdout, np.int16).reshape(-1, FIRST_SIGN + SIGNS)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="a build folder that has the benchmarks")
    parser.add_argument("folders", type=Path, nargs="+", help="of recordings, one for each game")
    parser.add_argument("--leave-out", type=int, choices=range(3), help="a third of the games: N, N + 3 and so on")
    options = parser.parse_args()
    recordings = [
        path
        for folder in options.folders
        for n, path in enumerate(sorted(folder.glob("*.recording.jsonl*")))
        if n % 3 != options.leave_out
    ]
    write("arc_edit_weights", *fit(map(edit_examples, play(options.build, recordings)), 16, 5e-4, 12_000))
    write("arc_step_weights", *fit(map(step_examples, play(options.build, recordings)), 8, 1.5e-2, 3_000))


if __name__ == "__main__":
    main()
