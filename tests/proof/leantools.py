"""Writing proofs with the command, and checking them with Lean."""

import gzip
import itertools
import json
import os
import re
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
ARCREAD = str(Path(os.environ.get("ARCREAD", ROOT / "build" / "arcread")).resolve())
GAMES = ["tu93", "dc22"]
THEOREMS = ["readings", "consistent", "faithful"]
STANDARD_AXIOMS = {"propext", "Classical.choice", "Quot.sound"}


def arcread(*words):
    return subprocess.run([ARCREAD, *map(str, words)], capture_output=True, text=True, check=False)


def recording(game, name="win"):
    return ROOT / "fixtures" / "runs" / game / f"{name}.recording.jsonl.gz"


def excerpt(game, start, stop, name="win"):
    """The `data` of some of a recording's lines."""
    with gzip.open(recording(game, name)) as lines:
        return [json.loads(line)["data"] for line in itertools.islice(lines, start, stop)]


def write_steps(path, steps):
    path.write_text("".join(json.dumps({"data": step}) + "\n" for step in steps))
    return path


def proof_of(path, *flags):
    done = arcread("lean", *flags, path)
    assert done.returncode == 0, done.stderr
    return done.stdout


@dataclass
class Verdict:
    accepted: bool
    output: str
    axioms: dict

    def proved(self):
        return {name for name, used in self.axioms.items() if used <= STANDARD_AXIOMS}

    def counts(self):
        return {name: int(count) for name, count in re.findall(r"^  (\w+) (\d+)$", self.output, re.MULTILINE)}


def check(text, folder, theorems):
    """Runs Lean on a proof, and asks it what each theorem rests on."""
    lean = os.environ.get("LEAN") or shutil.which("lean")
    assert lean, "Lean was not found: put it on PATH, set LEAN, or run `make proofs`"
    path = folder / "Proof.lean"
    path.write_text(text + "".join(f"#print axioms {name}\n" for name in theorems), encoding="utf-8")
    done = subprocess.run([lean, "-M2048", path], capture_output=True, encoding="utf-8", check=False)
    answers = re.findall(r"'(\w+)' (?:does not depend on any axioms|depends on axioms: \[([^]]*)\])", done.stdout)
    axioms = {name: set(re.findall(r"[\w.]+", used)) for name, used in answers}
    return Verdict(done.returncode == 0, done.stdout + done.stderr, axioms)


def assert_proves(text, folder, theorems):
    verdict = check(text, folder, theorems)
    assert verdict.accepted, verdict.output
    assert verdict.proved() == set(theorems), verdict.output
    return verdict
