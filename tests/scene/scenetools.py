"""A small game to record: a hero of two colours walks a square past a post, as a band drains."""

import gzip
import json

import numpy as np
from clitools import FIXTURES, ROOT
from PIL import Image

RUNS = sorted((FIXTURES / "games").glob("*.recording.jsonl.gz"))
HERO = ["9c9", "ccc", "9.9"]
POST = ["88", "8b"]
KEYS = {1: (-4, 0), 2: (4, 0), 3: (0, -4), 4: (0, 4)}
ROUTE = [4, 4, 2, 2, 3, 3, 1, 1]
PALETTE = (ROOT / "palettes" / "standard.txt").read_text()
RGB = b"".join(bytes.fromhex(line.split()[1]) for line in PALETTE.splitlines() if line[:1].isdigit())


def draw(grid, top, left, rows):
    for y, row in enumerate(rows, top):
        for x, digit in enumerate(row, left):
            if digit != ".":
                grid[y, x] = int(digit, 16)


def walk(count=9, hero=HERO, **keys):
    """The `data` of each step."""
    place, datas = np.array([12, 12]), []
    for n in range(count):
        action = ROUTE[(n - 1) % len(ROUTE)] if n else 0
        place += KEYS.get(action, 0)
        grid = np.full((64, 64), 5)
        grid[63] = [14] * (64 - n) + [3] * n
        draw(grid, 40, 40, POST)
        draw(grid, *place, hero)
        datas.append({"frame": [grid.tolist()], "action_input": {"id": action}, "state": "NOT_FINISHED", **keys})
    return datas


def datas_of(path):
    with gzip.open(path) as lines:
        return [json.loads(line)["data"] for line in lines]


def picture(data, scale=4):
    image = Image.fromarray(np.array(data["frame"][-1], np.uint8).repeat(scale, 0).repeat(scale, 1))
    image.putpalette(RGB)
    return image.convert("RGB")


def redraw(scene):
    grid = np.full((64, 64), scene["background"])
    for thing in scene["objects"]:
        draw(grid, *thing["box"][:2], thing["rows"])
    return grid.tolist()


def moves(scenes):
    return [[event["by"] for event in scene["events"] if event["event"] == "moved"] for scene in scenes]


def expected_moves(datas):
    return [[list(KEYS[key])] if (key := data["action_input"]["id"]) else [] for data in datas]


def kind_of(scene, rows):
    [kind] = [thing["kind"] for thing in scene["objects"] if thing["rows"] == rows]
    return kind
