"""Which files of a folder are read, and in what order."""

import json
import os
import subprocess

ARCREAD = os.environ.get("ARCREAD", "build/arcread")
GRID = ("1" * 64 + "\n") * 64


def fill(folder, names, text=GRID):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def parse(folder):
    done = subprocess.run([ARCREAD, "parse", folder], capture_output=True, text=True, check=False, timeout=60)
    return [os.path.relpath(json.loads(line)["source"], folder) for line in done.stdout.splitlines()], done


def test_natural_order_through_subfolders(tmp_path):
    names = ["a/9/x", "a/10/x", "B", "step_2", "step_010", "step_10b", "step_99999999999999999999999"]
    fill(tmp_path, reversed(names))
    assert parse(tmp_path)[0] == names


def test_one_file_for_each_grid(tmp_path):
    stems = ["initial_frame", "step_0001_intermediate_00", "step_0001_final", "step_0002_final"]
    fill(tmp_path, [stem + ".txt" for stem in stems])
    others = [
        "step_0001_metadata.json",
        "README.md",
        "labels.jsonl.gz",
        "a.labels.jsonl",
        ".hidden",
        ".git/a",
    ]
    fill(tmp_path, [stem + ".png" for stem in stems] + others, "no grid")
    sources, done = parse(tmp_path)
    assert sources == [stem + ".txt" for stem in stems]
    assert "no grid" not in done.stderr


def test_loops_and_pipes_are_passed_over_and_a_broken_link_is_named(tmp_path):
    fill(tmp_path, ["a/grid", "z"])
    (tmp_path / "a" / "loop").symlink_to(tmp_path)
    (tmp_path / "broken").symlink_to(tmp_path / "gone")
    os.mkfifo(tmp_path / "pipe")
    sources, done = parse(tmp_path)
    assert (sources, done.returncode) == (["a/grid", "z"], 2)
    assert "broken: No such file" in done.stderr


def test_a_folder_without_input_says_so(tmp_path):
    fill(tmp_path, ["README.md"])
    done = parse(tmp_path)[1]
    assert done.returncode == 2
    assert "holds no recording" in done.stderr
