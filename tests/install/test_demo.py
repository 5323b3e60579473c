"""`make demo`, with a stand-in for the build, which has been done."""

import os
import subprocess

from clitools import ARCREAD, ROOT


def demo(folder, build_status):
    (folder / "arcread").symlink_to(ARCREAD)
    (folder / "make").write_text(f"#!/bin/sh\necho chatter\nexit {build_status}\n")
    (folder / "make").chmod(0o755)
    environment = {**os.environ, "PATH": f"{folder}:{os.environ['PATH']}"}
    return subprocess.run([ROOT / "scripts/demo", folder], env=environment, capture_output=True, text=True, check=False)


def test_it_hides_the_build_and_reads_a_recording_and_a_screenshot(tmp_path):
    done = demo(tmp_path, 0)
    assert done.returncode == 0, done.stderr
    assert "chatter" not in done.stdout + done.stderr
    assert "Step 1." in done.stdout
    assert "The player is at row 20, column 13" in done.stdout
    assert (tmp_path / "demo.png").read_bytes().startswith(b"\x89PNG")
    assert "</html>" in (tmp_path / "demo.html").read_text()


def test_it_shows_a_build_that_fails(tmp_path):
    done = demo(tmp_path, 2)
    assert done.returncode == 1
    assert "chatter" in done.stderr
