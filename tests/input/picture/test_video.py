"""Videos and WebP, which the command reads through ffmpeg."""

import json
import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[3]
ARCREAD = str(Path(os.environ.get("ARCREAD", ROOT / "build/arcread")).resolve())
PICTURES = [ROOT / "fixtures/tu93.png", ROOT / "fixtures/dc22.png", ROOT / "fixtures/dc22.png"]
CODECS = {
    "mp4": ["-c:v", "libx264", "-pix_fmt", "yuv420p"],
    "webm": ["-c:v", "libvpx", "-b:v", "4M", "-crf", "10"],
    "apng": [],
    "webp": ["-frames:v", "1", "-c:v", "libwebp"],
}


def arcread(*arguments, **options):
    return subprocess.run([ARCREAD, *map(str, arguments)], capture_output=True, check=False, **options)


def states(done):
    readings = [json.loads(line) for line in done.stdout.splitlines()]
    assert all(reading["status"] == "exact" for reading in readings)
    return [reading["state"] for reading in readings]


@pytest.fixture(scope="module")
def expected():
    found = states(arcread("parse", *PICTURES))
    assert len(found) == len(PICTURES)
    return found


@pytest.fixture(scope="module")
def videos(tmp_path_factory):
    folder = tmp_path_factory.mktemp("videos")
    frames = b"".join(path.read_bytes() for path in PICTURES)
    for ending, codec in CODECS.items():
        encode = ["ffmpeg", "-v", "error", "-f", "png_pipe", "-i", "-", *codec, folder / f"run.{ending}"]
        subprocess.run(encode, input=frames, check=True)
    return {ending: folder / f"run.{ending}" for ending in CODECS}


@pytest.mark.parametrize("ending", CODECS)
def test_each_frame_is_read_once_from_a_file_or_stdin(videos, expected, ending):
    wanted = expected[:1] if ending == "webp" else expected
    assert states(arcread("parse", videos[ending])) == wanted
    assert states(arcread("parse", "-", input=videos[ending].read_bytes())) == wanted


@pytest.mark.parametrize("name", ["-y.mp4", "concat:a|b.mp4", "$(touch made); %03d 'x'.mp4"])
def test_a_name_is_only_a_name(videos, expected, tmp_path, name):
    (tmp_path / name).write_bytes(videos["mp4"].read_bytes())
    assert states(arcread("parse", "--", name, cwd=tmp_path)) == expected
    assert [path.name for path in tmp_path.iterdir()] == [name]


@pytest.mark.parametrize("ending", CODECS)
def test_a_file_that_is_cut_off_is_an_error(videos, ending):
    whole = videos[ending].read_bytes()
    done = arcread("parse", "-", input=whole[: len(whole) * 2 // 3])
    assert done.returncode == 2
    assert b"cut off" in done.stderr
    assert len(done.stderr.splitlines()) == 1


def test_a_missing_ffmpeg_is_named(videos, tmp_path):
    done = arcread("parse", videos["mp4"], env={**os.environ, "PATH": str(tmp_path)})
    assert done.returncode == 2
    assert b"run.mp4: reading MP4 needs ffmpeg" in done.stderr
