"""Two guesses about vc33, a game of clicks. The first holds; the second is refuted by a button that is stuck.

python -m arcread check --rules examples/vc33_rules.py --on scenes fixtures/games/vc33.recording.jsonl.gz
"""

from arcread import Action, Finding, Scene, SceneContext

BLUE = 9


def is_on_button(scene: Scene, action: Action) -> bool:
    thing = scene.clicked(action)
    return thing is not None and BLUE in thing.pixels.values()


def scope_only_buttons_work(prev: Scene, action: Action, nxt: Scene, ctx: SceneContext) -> str | None:
    if ctx["mark"] != "walk" or action.kind != "click":
        return "no click within a level"
    return "a click on a button" if is_on_button(prev, action) else None


def assert_only_buttons_work(prev: Scene, action: Action, nxt: Scene, ctx: SceneContext) -> bool:
    """A click on anything but a blue button does nothing."""
    return not nxt.events


def scope_buttons_always_work(prev: Scene, action: Action, nxt: Scene, ctx: SceneContext) -> str | None:
    return None if ctx["mark"] == "walk" and is_on_button(prev, action) else "no click on a button within a level"


def assert_buttons_always_work(prev: Scene, action: Action, nxt: Scene, ctx: SceneContext) -> bool | Finding:
    """A click on a blue button always does something."""
    return bool(nxt.events) or Finding(seen="nothing happened", places=[prev.clicked(action)])
