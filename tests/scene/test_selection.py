"""With a sheet, a click that selects a piece leaves it whole and hands it the control."""

import numpy as np
from clitools import rows, write_steps
from scenetools import draw, redraw

SHEET = """arcread sheet 1
game tiles
background 5
piece tile steered
  colors b e
  bbbb8
  b....
  bbbb8
piece tile
  44444
  4....
  44444
"""
IDLE = ["44444", "4....", "44444"]


def selected(color):
    return [color * 4 + "8", color + "....", color * 4 + "8"]


def step(action, left, right):
    grid = np.full((64, 64), 5)
    draw(grid, 10, 10, left)
    draw(grid, 10, 40, right)
    return {"frame": [grid.tolist()], "action_input": action, "state": "NOT_FINISHED"}


def test_the_selected_look_is_whole_and_controlled(tmp_path):
    sheet = tmp_path / "tiles.txt"
    sheet.write_text(SHEET)
    datas = [step({"id": 0}, selected("b"), IDLE)]
    datas.append(step({"id": 6, "data": {"x": 40, "y": 10}}, IDLE, IDLE))
    datas.append(step({"id": 5}, IDLE, selected("e")))
    scenes = rows("objects", "--sheet", sheet, write_steps(tmp_path / "run.jsonl", datas))
    assert [redraw(scene) for scene in scenes] == [data["frame"][0] for data in datas]
    for scene, look in (scenes[0], selected("b")), (scenes[2], selected("e")):
        assert len(scene["objects"]) == 2
        [piece] = [thing for thing in scene["objects"] if thing["rows"] == look]
        assert piece["kind"] == "tile"
        assert scene["controlled"] == piece["id"]


BARS = """arcread sheet 2
game bars
scenery air c
piece selected-bar steered stretches
  9999
  9999
piece bar stretches
  8888
  8888
"""


def test_a_selection_that_passes_to_an_overlapping_bar_is_no_move(tmp_path):
    sheet = tmp_path / "bars.txt"
    sheet.write_text(BARS)
    datas = []
    for action, row in ({"id": 0}, "9" * 15 + "8" * 12), ({"id": 6, "data": {"x": 32, "y": 10}}, "8" * 12 + "9" * 15):
        grid = np.full((64, 64), 12)
        draw(grid, 10, 10, [row] * 3)
        datas.append({"frame": [grid.tolist()], "action_input": action, "state": "NOT_FINISHED"})
    scene = rows("objects", "--sheet", sheet, write_steps(tmp_path / "run.jsonl", datas))[1]
    events = {event["event"] for event in scene["events"]}
    assert "changed" in events
    assert "moved" not in events
