"""Small samples of every kind of input, and running the command and robust_driver on them."""

import base64
import functools
import gzip
import io
import itertools
import json
import os
import subprocess
from collections import namedtuple
from pathlib import Path

import numpy as np
from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
FIXTURES = ROOT / "fixtures"
ARCREAD = Path(os.environ.get("ARCREAD", ROOT / "build" / "arcread")).resolve()
DRIVER = ARCREAD.parent / "tests" / "robust" / "robust_driver"
GAMES = sorted(path.name for path in (FIXTURES / "runs").iterdir())
PALETTE = (ROOT / "palettes" / "standard.txt").read_bytes()
RGB = b"".join(bytes.fromhex(line.split()[1].decode()) for line in PALETTE.splitlines() if line[:1].isdigit())

Run = namedtuple("Run", "number status leaked likeness size messages")


def drive(folder, *words):
    """The unharmed run and the harmed ones, none of which may crash or leak."""
    done = subprocess.run([DRIVER, *map(str, words)], cwd=folder, capture_output=True, check=False)
    rows = [line.decode(errors="replace").split("\t") for line in done.stdout.splitlines()]
    assert done.returncode == 0, f"after {rows[-1:]}: {(folder / 'stderr').read_text(errors='replace')}"
    runs = [Run(int(row[0]), int(row[1]), int(row[2]), row[3], int(row[4]), row[5]) for row in rows]
    assert [run for run in runs if run.leaked][:5] == []
    assert runs[0].status in (0, 1) and runs[0].size and len(runs) > 1, runs[0]
    return runs[0], runs[1:]


@functools.cache
def first_lines(game, kind, count):
    with gzip.open(FIXTURES / "runs" / game / f"win.{kind}.jsonl.gz") as lines:
        return list(itertools.islice(lines, count))


def steps(game, count=2):
    """The first steps of a winning run, without their animations."""
    datas = [json.loads(line)["data"] for line in first_lines(game, "recording", count)]
    return [{"data": {**data, "frame": data["frame"][-1:]}} for data in datas]


def grids(game, count=2):
    return np.array([step["data"]["frame"][0] for step in steps(game, count)], np.uint8)


def compact(value):
    return json.dumps(value, separators=(",", ":")).encode()


def recording(game, count=2):
    return b"".join(compact(step) + b"\n" for step in steps(game, count))


def readings(game, count=2):
    done = subprocess.run([ARCREAD, "parse", "-"], input=recording(game, count), capture_output=True, check=True)
    return done.stdout.replace(b'"source":"', b'"source":"a/name/that/is/longer/than/most/\\u00e9')


def hex_text(grid):
    return "".join("".join(f"{color:x}" for color in row) + "\n" for row in grid).encode()


def npy(array):
    file = io.BytesIO()
    np.save(file, array)
    return file.getvalue()


def image(grid, scale=1):
    picture = Image.fromarray(grid.repeat(scale, 0).repeat(scale, 1))
    picture.putpalette(RGB)
    return picture


def saved(picture, kind, **options):
    file = io.BytesIO()
    picture.save(file, kind, **options)
    return file.getvalue()


def animation(game, kind, **options):
    first, *rest = (image(grid).convert("RGB") for grid in grids(game))
    return saved(first, kind, save_all=True, append_images=rest, **options)


def pictures(game):
    """A file of each kind that is decoded without ffmpeg."""
    grid = grids(game)[0]
    upside_down = Image.Exif()
    upside_down[0x112] = 3
    return {
        "png": saved(image(grid), "PNG"),
        "gif": animation(game, "GIF", disposal=3),
        "animated png": animation(game, "PNG", disposal=2),
        "turned png": saved(image(grid), "PNG", exif=upside_down, transparency=0),
        "jpeg": saved(image(grid, 2).convert("RGB"), "JPEG", quality=90, subsampling=0),
        "progressive": saved(image(grid, 2).convert("RGB"), "JPEG", quality=90, subsampling=0, progressive=True),
        "bmp": saved(image(grid), "BMP"),
        "tga": saved(image(grid).convert("RGB"), "TGA", compression="tga_rle")[:-26],  # less the optional footer
        "ppm": saved(image(grid).convert("RGB"), "PPM"),
    }


def npz(**arrays):
    file = io.BytesIO()
    np.savez_compressed(file, **arrays)
    return file.getvalue()


def nested(game):
    """A screen in each of the forms that are found by their shape, as two runs that take turns."""
    first, second = grids(game)
    forms = [
        [first.tolist(), second.tolist()],
        hex_text(first).decode(),
        hex_text(second).decode().split(),
        json.dumps(second.tolist()),
        base64.b64encode(saved(image(second), "PNG")).decode(),
    ]
    return compact({"log": [{"guid": "ab"[n % 2], "action": 1, "screen": form} for n, form in enumerate(forms)]})
