"""Running the command on the fixtures, and on runs cut from them."""

import functools
import gzip
import itertools
import json
import os
import subprocess
from pathlib import Path

from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
FIXTURES = ROOT / "fixtures"
ARCREAD = str(Path(os.environ.get("ARCREAD", ROOT / "build" / "arcread")).resolve())


def output(*words, status=0):
    done = subprocess.run([ARCREAD, *map(str, words)], capture_output=True, text=True, check=False)
    assert done.returncode == status, done.stderr
    return done.stdout


def recording(run):
    return FIXTURES / "runs" / f"{run}.recording.jsonl.gz"


@functools.cache
def _lines(run):
    return gzip.decompress(recording(run).read_bytes()).splitlines()


def step(run, index):
    """A fresh copy of one step's data."""
    return json.loads(_lines(run)[index])["data"]


def grid(run, index):
    return step(run, index)["frame"][-1]


def write_run(path, steps):
    path.write_text("".join(json.dumps({"data": data}) + "\n" for data in steps))
    return path


def paint(pixels, color, y, x, height, width):
    for row in pixels[y : y + height]:
        row[x : x + width] = [color] * width
    return pixels


def other_game(x, color=8):
    """A step of a game that has no reader: a block, at `x`, and two dots on a blue floor."""
    pixels = paint([[9] * 64 for _ in range(64)], color, 20, x, 4, 4)
    pixels[40][10] = pixels[40][50] = 11
    return {"frame": [pixels], "action_input": {"id": 4}, "state": "NOT_FINISHED", "levels_completed": 0}


def palette():
    """The standard colours, as RGB."""
    lines = (ROOT / "palettes" / "standard.txt").read_text().splitlines()
    return [tuple(bytes.fromhex(line.split()[1])) for line in lines if line[:1].isdigit()]


def save_gif(path, grids):
    pictures = [Image.frombytes("P", (64, 64), bytes(itertools.chain(*pixels))) for pixels in grids]
    for picture in pictures:
        picture.putpalette(list(itertools.chain(*palette())))
    first, *rest = (picture.resize((256, 256)).convert("RGB") for picture in pictures)
    first.save(path, save_all=True, append_images=rest)
    return path
