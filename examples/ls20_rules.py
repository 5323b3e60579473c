"""Two guesses about ls20, a game of arrow keys. The first holds; the second is refuted at the first wall.

python -m arcread check --rules examples/ls20_rules.py --on scenes fixtures/games/ls20.recording.jsonl.gz
"""

from arcread import Action, Finding, Scene, SceneContext

STRIDES = {Action.UP: (-5, 0), Action.DOWN: (5, 0), Action.LEFT: (0, -5), Action.RIGHT: (0, 5)}


def scope_key_costs(prev: Scene, action: Action, nxt: Scene, ctx: SceneContext) -> str | None:
    if ctx["mark"] != "walk":
        return "no step within a level"
    return None if prev.bands and nxt.bands else "the budget band is not known yet"


def assert_key_costs(prev: Scene, action: Action, nxt: Scene, ctx: SceneContext) -> bool:
    """Every key shortens the budget band, even against a wall, unless the band is filled again."""
    before, after = prev.bands[0], nxt.bands[0]
    return after.left < before.left or after.left == after.of


def scope_key_moves(prev: Scene, action: Action, nxt: Scene, ctx: SceneContext) -> str | None:
    if ctx["mark"] != "walk" or action not in STRIDES:
        return "no arrow key within a level"
    return None if prev.player else "the player is not known yet"


def assert_key_moves(prev: Scene, action: Action, nxt: Scene, ctx: SceneContext) -> bool | Finding:
    """Every key moves the player five pixels."""
    move = nxt.move_of(prev.player)
    return move == STRIDES[action] or Finding(f"a move by {STRIDES[action]}", f"a move by {tuple(move)}", [prev.player])
