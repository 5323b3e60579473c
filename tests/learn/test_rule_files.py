"""`rules learn`, and what takes its file."""

import json
import re

import pytest
from clitools import FIXTURES, ROOT, broken, rows, run

import arcread

SK01 = FIXTURES / "community/sk01.recording.jsonl.gz"
SHEET = (ROOT / "examples/sk01.txt").read_text()
FIRST_LINE = SHEET.count("\n") + 1
WALKS = "rule walks: the player moves its own length the key's way\n"
TRUE = f"""{WALKS}rule pushed: a crate moves its own length the way it is pushed
rule walls: any piece stops if it meets a wall
rule edge: any piece stops if it meets the edge
"""


def with_rules(folder, text):
    path = folder / "rules.txt"
    path.write_bytes((SHEET + text).encode())
    return path


def rule_lines(path):
    return [line for line in path.read_text().splitlines() if line.startswith("rule ")]


@pytest.mark.parametrize("game", ["ls20", "m0r0", "vc33", "wa30"])
def test_learnt_rules_never_fail_on_their_run_and_their_counts_are_true(game, tmp_path):
    recording, path = FIXTURES / f"games/{game}.recording.jsonl.gz", tmp_path / "learnt.txt"
    assert run("rules", "learn", recording, "-o", path).returncode == 0
    lines = rows("check", "--json", "--rules", path, recording)
    assert 0 < len(rule_lines(path)) <= 24
    for name, sentence, held in re.findall(r"(?m)^rule (\S+): (.*) \(held (\d+)", path.read_text()):
        verdicts = [line["verdicts"][name] for line in lines]
        assert verdicts.count("TRUE") == (0 if sentence.startswith("usually") else int(held))


def test_rules_speak_of_the_sheets_kinds(tmp_path):
    path = tmp_path / "learnt.txt"
    run("rules", "learn", "--sheet", ROOT / "examples/sk01.txt", SK01, "-o", path)
    assert path.read_text().startswith(SHEET)
    assert ": the player moves its own length the key's way (held " in path.read_text()
    assert ": a crate moves its own length the way it is pushed (held 3 times)" in path.read_text()


def test_learning_again_keeps_edits_and_retires_what_fails(tmp_path):
    path = with_rules(tmp_path, TRUE.replace("way\n", "way # mine\n") + "rule odd: the player vanishes\n")
    assert run("rules", "learn", "--sheet", path, SK01, "-o", path).returncode == 0
    assert re.search(WALKS.strip() + r" \(held \d+ times\) # mine\n", path.read_text())
    assert "# failed: rule odd: the player vanishes\n" in path.read_text()
    assert not broken(rows("check", "--json", "--rules", path, SK01))


@pytest.mark.parametrize(
    ("text", "failing"),
    [
        (TRUE, set()),
        (WALKS, {"walks"}),
        (TRUE.replace("a wall", "a floor"), {"walls"}),
        (TRUE.replace("the key's way", "against the key"), {"walks"}),
        (TRUE.replace("the way it is pushed", "up"), {"pushed"}),
        (TRUE + "rule gone: a crate vanishes if the player runs into it\n", {"gone"}),
        (TRUE + "rule gone: usually a crate vanishes if the player runs into it\n", set()),
        (TRUE + "rule won: the level is cleared if the action is up\n", {"won"}),
    ],
)
def test_a_wrong_rule_is_false_and_no_other(text, failing, tmp_path):
    lines = rows("check", "--json", "--rules", with_rules(tmp_path, text), SK01, status=int(bool(failing)))
    assert {failure["rule"] for line in lines for failure in line["failures"]} == failing


@pytest.mark.parametrize(
    "typed",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: re.sub(r"(?m):.*", lambda rest: rest[0].upper() + ".", text),
        lambda text: text.replace(" ", " \t").replace("\n", "\n\n# a note\n"),
        lambda text: text.replace("a crate moves", "crates move").replace(" if", ", if").rstrip(),
    ],
)
def test_rules_as_people_type_them(typed, tmp_path):
    plain = run("rules", "--rules", with_rules(tmp_path, TRUE)).stdout
    assert plain.count("\n") == 4
    assert run("rules", "--rules", with_rules(tmp_path, typed(TRUE))).stdout == plain


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("rule a: the player stops if it meets a wal", 'the sheet has no kind "wal"'),
        ("rule a: a crat vanishes", 'the sheet has no kind "crat"'),
        ("rule a: the player flies", 'expected an effect such as "moves 4 pixels up" or "vanishes" at "flies"'),
        ("rule a: the player stops if", "at the end of the line"),
        ("rule a: the player stops when it meets a wall", 'at "when it meets a wall"'),
        ("rule a: the player moves 999 pixels up", "expected an effect"),
        ("rule a: the player becomes [12 3]", "expected an effect"),
        ("rule a: the level vanishes", "that effect is for a piece"),
        ("rule a: a crate vanishes if it meets a wall", '"it meets" goes with "stops"'),
        ("rule a: the player stops if " + " and ".join(["it moves"] * 5), "at most 4 conditions"),
        ("rule walks: the player stops", 'there is a rule "walks" already'),
        ("rule the player stops", '"rule NAME: ..."'),
        ("piece late", '"rule NAME: ..."'),
    ],
)
def test_a_mistake_gets_its_line_and_cause(line, cause, tmp_path):
    path = with_rules(tmp_path, WALKS + line + "\n")
    done = run("check", "--rules", path, SK01)
    assert (done.returncode, done.stdout) == (2, "")
    assert f"{path}: line {FIRST_LINE + 1}: " in done.stderr
    assert cause in done.stderr
    with pytest.raises(arcread.Error, match=f"line {FIRST_LINE + 1}"):
        arcread.Rules(path)


def test_a_sheet_without_rules_judges_nothing_and_says_so(tmp_path):
    done = run("check", "--json", "--rules", with_rules(tmp_path, ""), SK01)
    assert "the sheet has no rules" in done.stderr
    assert all(json.loads(line)["verdicts"] == {} for line in done.stdout.splitlines())


def test_the_page_has_the_files_verdicts(tmp_path):
    page = tmp_path / "run.html"
    assert run("replay", "--rules", with_rules(tmp_path, WALKS), SK01, "-o", page).returncode == 0
    assert "the player moves its own length the key" in page.read_text(encoding="utf-8")
    assert "the player stops" in page.read_text(encoding="utf-8")


@pytest.mark.parametrize("command", ["replay", "rules"])
def test_the_file_of_rules_is_not_written_over(command, tmp_path):
    path = with_rules(tmp_path, TRUE)
    assert run(command, "--rules", path, *[SK01] * (command == "replay"), "-o", path).returncode == 2
    assert path.read_text() == SHEET + TRUE


def test_a_tracker_and_the_search_start_from_the_file(tmp_path):
    path = with_rules(tmp_path, TRUE)
    first = next(arcread.readings(SK01))
    tracker = arcread.Tracker(sheet=path)
    world = tracker.feed(first).scene.world
    row, col = world.player.cell
    assert tracker.predict([arcread.Action.DOWN] * 2).world.player.cell == (row + 2, col)
    assert len(arcread.solve(world, model=arcread.Rules(path), to=(row + 2, col)).actions) == 2
    screen = tmp_path / "screen.json"
    screen.write_text(json.dumps(first.grid))
    (line,) = rows("solve", "--json", "--rules", path, "--to", f"{row + 2},{col}", screen)
    assert line["plan"] == [{"id": 2}] * 2


def test_a_predicted_piece_has_the_kind_of_its_new_look(tmp_path):
    path = with_rules(tmp_path, "rule lit: a crate changes from purple to green if the action is interact\n")
    world = arcread.read(SK01, sheet=path).world
    (crate,) = world.of_kind("crate")
    assert arcread.Rules(path).transition(world, "interact") == world.remove(crate).add("delivered", crate.cell)


def test_a_piece_with_a_new_look_follows_the_rules_of_its_new_kind(tmp_path):
    rules = "rule lit: a crate changes from purple to green\nrule sinks: a delivered moves its own length down\n"
    path = with_rules(tmp_path, rules)
    world = arcread.read(SK01, sheet=path).world
    (crate,) = world.of_kind("crate")
    after = arcread.Rules(path).predict(world, ["interact"] * 2).world
    assert after == world.remove(crate).add("delivered", crate.cell + "down")


def test_learning_from_screens_without_actions_says_why_it_finds_no_rule():
    done = run("rules", "learn", "-", input=run("grid", SK01).stdout[: 10 * (64 * 65 + 1)])
    assert "the input has none" in done.stderr and "\nrule " not in done.stdout


@pytest.mark.parametrize(("how", "corner"), [("", (18, 22)), (" in its corner", (20, 20))])
def test_a_piece_turns_about_its_middle_or_in_its_corner(how, corner, tmp_path):
    path = tmp_path / "bar.txt"
    grid = [[8 if 20 <= y < 22 and 20 <= x < 26 else 5 for x in range(64)] for y in range(64)]
    sheet = run("sheet", "learn", "-", input=json.dumps(grid)).stdout
    path.write_text(f"{sheet}\nrule turn: a red piece turns 1 quarter clockwise{how}\n")
    (bar,) = arcread.Rules(path).transition(arcread.read(grid, sheet=path).world, "interact").pieces
    assert bar.box == (*corner, 6, 2)
