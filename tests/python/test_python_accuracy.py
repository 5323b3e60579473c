"""arcread.accuracy, for arcread itself and for another parser."""

import io
import shutil

import numpy as np
import pytest
from clitools import FIXTURES, rows, run
from PIL import Image

import arcread


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Both games' winning runs."""
    top = tmp_path_factory.mktemp("labelled")
    for path in FIXTURES.glob("runs/*/win.*"):
        (top / path.parent.name).mkdir(exist_ok=True)
        shutil.copy(path, top / path.parent.name)
    return top


def never_alert(grid):
    state = arcread.read(grid).state.to_dict()
    return {**state, "chasers": [{**chaser, "alert": np.False_} for chaser in state["chasers"]]}


def test_the_result_is_the_commands(folder):
    result = arcread.accuracy(folder)
    assert [result.to_dict()] == rows("accuracy", "--json", folder)
    assert (str(result), bool(result), result.wrong) == (run("accuracy", folder).stdout, True, 0)


@pytest.mark.parametrize("form", [lambda reading: reading, lambda reading: reading.state.to_json()])
def test_a_function_that_is_right_has_no_misses(folder, form):
    result = arcread.accuracy(folder, lambda grid: form(arcread.read(grid)))
    assert (result.right, result.wrong) == (arcread.accuracy(folder).right, 0)


def test_a_planted_fault_is_one_cause_with_a_picture(folder):
    result = arcread.accuracy(folder, never_alert, game="tu93")
    [cause] = result.causes
    assert not result
    assert cause["example"].endswith("alert: expected true, got false")
    assert cause["count"] == result.wrong == len(result.misses)
    assert Image.open(io.BytesIO(result._repr_png_())).width >= 256


def test_readings_in_memory_count_for_their_game(folder):
    lines = [reading.to_dict() for reading in arcread.readings(folder / "tu93" / "win.recording.jsonl.gz")]
    assert arcread.accuracy(folder, readings=lines, game="tu93").right == len(lines)
    assert arcread.accuracy(folder, readings=lines).wrong > 0


def test_an_exception_of_the_parser_names_the_screen(folder):
    with pytest.raises(KeyError) as caught:
        arcread.accuracy(folder, never_alert)
    assert "dc22/win" in str([caught.value, *getattr(caught.value, "__notes__", ())])
    with pytest.raises(arcread.UsageError, match="readings"):
        arcread.accuracy(folder, "lines.jsonl")


def test_scenes_are_scored_with_the_sheet_that_is_asked_for(tmp_path):
    for path in FIXTURES.glob("games/ls20.*"):
        shutil.copy(path, tmp_path)
    [line] = rows("accuracy", "--json", "--sheet", "none", tmp_path)
    assert arcread.accuracy(tmp_path, sheet="none").scenes == line["scenes"]
    assert line["scenes"]["mean"]["drawn"] == 1
