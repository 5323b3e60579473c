"""Every kind of input, cut short at each byte. What was whole is still read, and the cut is reported, unless it
leaves a whole file."""

import gzip
import json
import re
import subprocess

import pytest
from robusttools import (
    GAMES,
    PALETTE,
    animation,
    compact,
    drive,
    first_lines,
    grids,
    hex_text,
    image,
    npy,
    npz,
    pictures,
    readings,
    recording,
    saved,
    steps,
)

GAME = GAMES[0]


def cut(folder, data, *words, name="input", step=1):
    (folder / name).write_bytes(data)
    _, runs = drive(folder, "cut", name, step, *(words or ("parse", name)))
    assert len(runs) == len(range(0, len(data), step))
    return runs


def unreported(runs, warning=None):
    """The sizes at which there was neither an error that names the file nor the `warning`."""
    assert [run for run in runs if run.likeness == "other"][:5] == []
    return {
        run.number
        for run in runs
        if not (run.status == 2 and "input" in run.messages or warning and warning in run.messages)
    }


def whole_files():
    return {
        **pictures(GAME),
        "npy": npy(grids(GAME)),
        "gzip": gzip.compress(recording(GAME)),
        "json grid": compact(grids(GAME)[0].tolist()),
    }


@pytest.mark.parametrize("kind", whole_files())
def test_a_cut_file_is_an_error(tmp_path, kind):
    assert unreported(cut(tmp_path, whole_files()[kind])) == set()


def test_a_cut_npz_is_an_error_unless_only_the_end_of_its_index_is_lost(tmp_path):
    data = npz(grids=grids(GAME))
    assert unreported(cut(tmp_path, data)) <= set(range(len(data) - 3, len(data)))


def test_a_state(tmp_path):
    data = json.dumps(json.loads(readings(GAME, 1))["state"], indent=1).encode()
    assert unreported(cut(tmp_path, data, "render", "input")) == set()


@pytest.mark.parametrize("kind", ["png", "npy", "gzip"])
def test_files_end_to_end(tmp_path, kind):
    one = npy(grids(GAME)[0]) if kind == "npy" else whole_files()[kind]
    runs = cut(tmp_path, one * 2)
    assert unreported(runs) == {len(one)}
    assert all(run.size for run in runs if run.number >= len(one))


@pytest.mark.parametrize(("make", "command"), [(recording, "parse"), (readings, "render")])
def test_a_cut_last_line_is_a_warning(tmp_path, make, command):
    data = make(GAME)
    first = data.index(b"\n")
    runs = cut(tmp_path, data, command, "input")
    assert unreported(runs, "cut off") == {first, first + 1, len(data) - 1}
    assert {run.status for run in runs if run.number < first} == {2}
    assert {(run.status, run.size > 0) for run in runs if run.number >= first} == {(0, True)}


def test_a_list_of_steps(tmp_path):
    assert unreported(cut(tmp_path, compact(steps(GAME))), "cut off") == set()


def test_utf16(tmp_path):
    data = compact(grids(GAME)[0].tolist()).decode().encode("utf-16")
    assert unreported(cut(tmp_path, data)) == set()


def test_text_grids(tmp_path):
    """Fewer than 8 rows are taken for other text."""
    first, second = map(hex_text, grids(GAME))
    data = first + b"\n" + second
    eight_rows = len(first) + 8 * 65
    assert unreported(cut(tmp_path, data), "cut off") == {*range(len(first) - 1, eight_rows), len(data) - 1}


def test_a_palette(tmp_path):
    """It may leave colours out, so only a cut within an entry can be told."""
    runs = cut(tmp_path, PALETTE, "palette", "./input")
    entries = list(re.finditer(rb"(?m)^\d+ +\w{6}", PALETTE))
    within = {size for entry in entries for size in range(entry.start() + 1, entry.end())}
    assert {run.number for run in runs if run.status == 2} == within | set(range(entries[0].end()))


def test_labels(tmp_path):
    (tmp_path / "input.recording.jsonl").write_bytes(recording(GAME, 1))
    data = first_lines(GAME, "labels", 1)[0].strip()
    runs = cut(tmp_path, data, "accuracy", ".", name="input.labels.jsonl")
    assert {run.status for run in runs} == {2}


def video(folder, ending):
    (folder / "run.gif").write_bytes(animation(GAME, "GIF"))
    output = folder / f"run.{ending}"
    subprocess.run(["ffmpeg", "-loglevel", "error", "-i", folder / "run.gif", output], check=True)
    return output.read_bytes()


@pytest.mark.parametrize("kind", ["webp", "mp4", "webm"])
def test_what_ffmpeg_decodes(tmp_path, kind):
    """Each cut starts a process, so only some are tried."""
    data = saved(image(grids(GAME)[0]), "WEBP", lossless=True) if kind == "webp" else video(tmp_path, kind)
    runs = cut(tmp_path, data, step=len(data) // 12)
    assert [run for run in runs if run.status != 2 and run.likeness != "same"] == []
