"""A tracker of the usual kind (NumPy, SciPy), kept as the speed baseline. It is no design to follow: it has one object
for each region of one colour, matched to the nearest like region of the screen before.
"""

# ruff: noqa
# mypy: ignore-errors
# fmt: off
import numpy as np
from scipy import ndimage

KEYS = {"ACTION1": (-1, 0), "ACTION2": (1, 0), "ACTION3": (0, -1), "ACTION4": (0, 1)}


def regions(grid: np.ndarray, background: int) -> list[dict]:
    found = []
    for colour in np.unique(grid[grid != background]):
        numbers, _ = ndimage.label(grid == colour)
        for n, (ys, xs) in enumerate(ndimage.find_objects(numbers), 1):
            chars = np.where(numbers[ys, xs] == n, ord(f"{colour:x}"), ord(".")).astype(np.uint8)
            found.append({"box": [ys.start, xs.start, *chars.shape], "rows": [row.tobytes().decode() for row in chars]})
    return found


class Tracker:
    def __init__(self) -> None:
        self.objects: list[dict] = []
        self.count = 0
        self.controlled: int | None = None

    def feed(self, grid: np.ndarray, action: str) -> dict:
        background = int(np.bincount(grid.ravel()).argmax())
        left = {(*o["box"], *o["rows"]): o for o in self.objects}
        self.objects, events, fresh = regions(grid, background), [], []
        for thing in self.objects:
            same = left.pop((*thing["box"], *thing["rows"]), None)
            if same:
                thing["id"] = same["id"]
            else:
                fresh.append(thing)
        for thing in sorted(fresh, key=lambda o: o["box"][2] * o["box"][3]):
            y, x = thing["box"][:2]
            like = [k for k, o in left.items() if o["rows"] == thing["rows"]]
            if like:
                old = left.pop(min(like, key=lambda k: abs(k[0] - y) + abs(k[1] - x)))
                thing["id"], by = old["id"], [y - old["box"][0], x - old["box"][1]]
                events.append({"event": "moved", "id": thing["id"], "by": by})
                if tuple(np.sign(by)) == KEYS.get(action):
                    self.controlled = thing["id"]
            else:
                self.count = thing["id"] = self.count + 1
                events.append({"event": "appeared", "id": thing["id"]})
        events += [{"event": "vanished", "id": o["id"]} for o in left.values()]
        return {"background": background, "objects": self.objects, "events": events, "controlled": self.controlled,
                "key": f"{hash(grid[2:62, 2:62].tobytes()):x}"}
