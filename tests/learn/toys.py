"""Small games whose true rules are known, drawn on cells of 6 pixels."""

import random
from types import SimpleNamespace

from arcread import Action, Tracker

CELL, MARGIN, FLOOR = 6, 2, 5
COLORS = {"#": 3, "@": 9, "c": 12, "o": 11, "G": 14, "p": 8, "x": 6, "y": 10}
ARROWS = {Action.UP: (-1, 0), Action.DOWN: (1, 0), Action.LEFT: (0, -1), Action.RIGHT: (0, 1)}
RINGS = {  # by button
    (8, 1): [(1, 1), (1, 3), (1, 5), (3, 5), (5, 5), (5, 3), (5, 1), (3, 1)],
    (8, 7): [(5, 5), (5, 7), (5, 9), (7, 9), (7, 5)],
}

YARD = """
##########
#@.......#
#..c..##.#
#........#
#.##..c..#
#....c...#
#.o....o.#
#...o..#.#
#.o......#
##########"""


def middle(row, col):
    return MARGIN + CELL * row + CELL // 2, MARGIN + CELL * col + CELL // 2


class Walk:
    """The player walks, pushes rows of crates, picks up coins, and clears the level on the goal."""

    def __init__(self, *levels):
        self.levels, self.level = levels or (YARD,), 0
        self.reset()

    def reset(self):
        rows = self.levels[self.level % len(self.levels)].split()
        self.cells = {(r, c): s for r, row in enumerate(rows) for c, s in enumerate(row) if s != "."}

    def find(self, symbol):
        return next(cell for cell, shown in self.cells.items() if shown == symbol)

    def shove(self, cell, way):
        to = cell[0] + way[0], cell[1] + way[1]
        if self.cells.get(to) == "c":
            self.shove(to, way)
        if to in self.cells and not (self.cells[cell] == "@" and self.cells[to] in "oG"):
            return False
        self.cells[to] = self.cells.pop(cell)
        return True

    def step(self, action):
        self.shove(self.find("@"), ARROWS[action])

    def act(self, action):
        had_goal = "G" in self.cells.values()
        self.step(action) if action.id else self.reset()
        if had_goal and "G" not in self.cells.values():
            self.level += 1
            self.reset()
        return {"frame": [self.draw()], "state": "NOT_FINISHED", "levels_completed": self.level}

    def draw(self):
        grid = [[FLOOR] * 64 for _ in range(64)]
        for (row, col), symbol in self.cells.items():
            for y in range(MARGIN + CELL * row, MARGIN + CELL * (row + 1)):
                grid[y][MARGIN + CELL * col : MARGIN + CELL * (col + 1)] = [COLORS[symbol]] * CELL
        return grid

    def choose(self, chance):
        return chance.choice(list(ARROWS))


class Ice(Walk):
    """The player slides until something stops it."""

    def step(self, action):
        while self.shove(self.find("@"), ARROWS[action]):
            pass


class Patrol(Walk):
    """A guard walks to and fro."""

    def reset(self):
        super().reset()
        self.heading = 1

    def step(self, action):
        super().step(action)
        row, col = self.find("p")
        self.heading *= -1 if (row, col + self.heading) in self.cells else 1
        self.shove((row, col), (0, self.heading))


class Stones(Walk):
    """Stones fall until something holds them."""

    def step(self, action):
        super().step(action)
        for row, col in sorted((cell for cell, shown in self.cells.items() if shown == "y"), reverse=True):
            while self.shove((row, col), (1, 0)):
                row += 1


class Lamps(Walk):
    """A click switches a lamp."""

    def step(self, action):
        cell = (action.y - MARGIN) // CELL, (action.x - MARGIN) // CELL
        if self.cells.get(cell, "#") in "xy":
            self.cells[cell] = "y" if self.cells[cell] == "x" else "x"

    def choose(self, chance):
        y, x = middle(*chance.choice([*self.cells, (0, 0), (2, 2), (4, 4)]))
        return Action.click(x + chance.randrange(-2, 3), y + chance.randrange(-2, 3))


class Lights(Lamps):
    """A click switches a lamp and its neighbours."""

    def step(self, action):
        reach = 2 * CELL if self.cells.get(((action.y - MARGIN) // CELL, (action.x - MARGIN) // CELL)) else 0
        for dy, dx in [(0, 0), *ARROWS.values()] if reach else ():
            super().step(SimpleNamespace(y=action.y + reach * dy, x=action.x + reach * dx))


class Pointer(Lamps):
    """A cross marks the last click."""

    at = None

    def step(self, action):
        super().step(action)
        self.at = action.y, action.x

    def draw(self):
        grid = super().draw()
        for dy, dx in [(0, 0), *ARROWS.values()] if self.at else ():
            grid[self.at[0] + dy][self.at[1] + dx] = 0
        return grid


class Rings(Walk):
    """Each of two buttons turns its own ring of tiles. The rings share a tile."""

    def reset(self):
        cells = dict.fromkeys(cell for ring in RINGS.values() for cell in ring)
        self.cells = dict(zip(cells, "copxy@cxoyp@", strict=True)) | dict.fromkeys(RINGS, "#")

    def step(self, action):
        ring = RINGS[(action.y - MARGIN) // CELL, (action.x - MARGIN) // CELL]
        self.cells.update(zip(ring[1:] + ring[:1], [self.cells[cell] for cell in ring], strict=True))

    def choose(self, chance):
        y, x = middle(*chance.choice(list(RINGS)))
        return Action.click(x, y)


class Crane(Walk):
    """A button lets a striped rope down a well by two pixels, with a hook at its end. No piece keeps its picture."""

    def reset(self):
        self.cells, self.length = {(8, 1): "o", (8, 3): "c"}, 4

    def step(self, action):
        self.length += 2 * ((action.x - MARGIN) // CELL == 1)

    def draw(self):
        grid = super().draw()
        for y in range(self.length):
            grid[y][40:43] = [8, 1, 8] if y % 2 else [1, 8, 1]
        grid[self.length][39:44] = [14] * 5
        return grid


def random_play(game, count, seed=0, reset_every=60):
    """Actions, each with the frame that it led to."""
    chance = random.Random(seed)
    for n in range(count):
        action = game.choose(chance) if n % reset_every else Action.RESET
        yield action, game.act(action)


def taught(game, count=300, **options):
    tracker = Tracker(sheet="none")
    for action, frame in random_play(game, count, **options):
        tracker.feed(frame, action)
    return tracker
