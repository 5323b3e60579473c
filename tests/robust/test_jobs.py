"""Several threads give what one gives. Under TSan, a race changes the exit status."""

import subprocess

import pytest
from robusttools import ARCREAD, GAMES, animation, pictures, recording


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("inputs")
    for game in GAMES:
        for number in range(6):
            (folder / f"a-{game}-{number}").write_bytes(recording(game, 2 + 4 * number) * (1 + 20 * (number == 2)))
        (folder / f"a-{game}-3-damaged").write_bytes(recording(game) + b"{]\n{}\n")
        (folder / f"a-{game}-4-cut").write_bytes(recording(game, 3)[:-100])
        for kind, data in {**pictures(game), "apng": animation(game, "PNG")}.items():
            (folder / f"b-{game}-{kind}").write_bytes(data)
            (folder / f"b-{game}-{kind}-cut").write_bytes(data[:100])
    return folder


@pytest.mark.parametrize("command", ["parse", "parse --track", "segments", "check", "check --json --rules published"])
def test_threads_change_nothing(folder, command):
    one, four = (
        subprocess.run([ARCREAD, *command.split(), "--jobs", jobs, folder], capture_output=True, check=False)
        for jobs in "14"
    )
    assert one.returncode == 2 and one.stdout
    assert (four.returncode, four.stderr, four.stdout) == (one.returncode, one.stderr, one.stdout)
