"""What a build offers its users, as data. Run with a release's command and package, this stores it:

ARCREAD=COMMAND PYTHONPATH=PACKAGE:tests/cli python3 tests/released/releasetools.py tests/released/VERSION
"""

import dataclasses
import gzip
import inspect
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from clitools import ARCREAD, FIXTURES, GAMES, recording, run, steps, write_steps

STEPS = 24  # past the end of each game's first level
COMMAND_LINES = [
    *(
        f"{command} {game}.jsonl"
        for game in GAMES
        for command in ("parse", "parse --track", "grid", "segments", "check --json", "check --json --rules published")
    ),
    *(f"{command} {game}.png" for game in GAMES for command in ("parse", "grid", "solve --json")),
    "parse --frames all tu93.jsonl",
    "parse --game dc22 tu93.png",
    "parse no-screen.png",
    "parse missing.png",
    "parse --no-such-option tu93.png",
    "accuracy --json .",
]
EXAMPLES = {"own_rule.py": recording("tu93", "explore-2b534c15"), "agent_loop.py": recording("tu93")}


def lay_out_inputs(folder):
    shutil.copy(FIXTURES / "screens" / "not-a-screen" / "02.png", folder / "no-screen.png")
    for game in GAMES:
        shutil.copy(FIXTURES / f"{game}.png", folder)
        write_steps(folder / f"{game}.jsonl", steps(game, STEPS))
        shutil.copy(folder / f"{game}.jsonl", folder / f"{game}.recording.jsonl")


def write_files(folder, files):
    for name, text in files.items():
        (folder / name).write_text(text)


def outcome(folder, line):
    done = run(*line.split(), cwd=folder)
    lines = [json.loads(text) if text.startswith("{") else text for text in done.stdout.splitlines()]
    return {"status": done.returncode, "lines": lines}


def example_output(script, argument):
    package = Path(sys.modules["arcread"].__file__).parents[1]
    environment = {**os.environ, "PYTHONPATH": str(package)}
    return subprocess.check_output([sys.executable, script, argument], env=environment, text=True)


def options():
    """{command: {option: its choices}}"""
    found = {}
    for command in re.findall(r"(?m)^  ([a-z]+)  ", run("--help").stdout):
        listed = re.findall(r"(?m)^ +(?:(-\w), )?(--[\w-]+) ?(\S*)", run(command, "--help").stdout)
        found[command] = {
            name: dict.fromkeys(value.split("|") if "|" in value else [], True)
            for letter, word, value in listed
            for name in filter(None, (letter, word))
        }
    return found


def parameters(function):
    """{name: its position, or "keyword"}"""
    listed = inspect.signature(function).parameters.values()
    return {p.name: "keyword" if p.kind == p.KEYWORD_ONLY else n for n, p in enumerate(listed)}


def python_names(thing):
    """The public names of a module or class, each with its own, and the parameters of a function."""
    if inspect.isfunction(thing) or inspect.ismethod(thing):
        return parameters(thing)
    if not (inspect.ismodule(thing) or inspect.isclass(thing)):
        return {}
    names = getattr(thing, "__all__", None) or [name for name in dir(thing) if not name.startswith("_")]
    members = {name: getattr(thing, name) for name in names}
    if inspect.ismodule(thing):
        home = {
            name: getattr(value, "__module__", None) or getattr(value, "__name__", "")
            for name, value in members.items()
        }
        return {name: python_names(value) for name, value in members.items() if home[name].startswith("arcread")}
    inherited = {name for base in thing.__mro__ if base.__module__ == "builtins" for name in vars(base)}
    members = {name: value for name, value in members.items() if name not in inherited}
    fields = [field.name for field in dataclasses.fields(thing)] if dataclasses.is_dataclass(thing) else []
    found = {name: {} for name in [*fields, *getattr(thing, "__annotations__", ())] if not name.startswith("_")}
    return found | {name: {} if inspect.isclass(value) else python_names(value) for name, value in members.items()}


def user_files(folder):
    """What users keep from one release to the next."""
    files = {f"{game}.readings.jsonl": run("parse", "--track", f"{game}.jsonl", cwd=folder).stdout for game in GAMES}
    files["mine.txt"] = run("palette", "learn", "dc22.png", "dc22.png", "--name", "mine", cwd=folder).stdout
    for game in GAMES:
        with gzip.open(FIXTURES / "runs" / game / "win.labels.jsonl.gz", "rt") as labels:
            files[f"{game}.labels.jsonl"] = "".join(labels.readlines()[:STEPS])
    return files


USES_OF_FILES = [
    *(f"{command} {game}.readings.jsonl" for game in GAMES for command in ("render", "check --json")),
    *(f"accuracy --json --readings {game}.readings.jsonl ." for game in GAMES),
    "parse --palette mine.txt dc22.png",
]


def store(release):
    os.environ["ARCREAD_LIBRARY"] = str(Path(ARCREAD).with_name("libarcread.so"))
    import arcread

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        lay_out_inputs(folder)
        files = user_files(folder)
        write_files(folder, files)
        outcomes = {line: outcome(folder, line) for line in COMMAND_LINES + USES_OF_FILES}
    for result in (result for line, result in outcomes.items() if line.startswith("accuracy")):
        del result["lines"][0]["misses"][1:]  # how many are listed is no promise
    stored = {
        "files": files,
        "outcomes": outcomes,
        "options": options(),
        "palettes": run("palette").stdout,
        "python": python_names(arcread),
        "examples": {name: example_output(release / "examples" / name, path) for name, path in EXAMPLES.items()},
    }
    (release / "behaviour.json.gz").write_bytes(gzip.compress(json.dumps(stored).encode(), mtime=0))


if __name__ == "__main__":
    store(Path(sys.argv[1]))
