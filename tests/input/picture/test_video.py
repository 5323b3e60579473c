"""Videos and WebP, which the command reads through ffmpeg. FFMPEG names one to use in place of that on PATH."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from PIL import Image, ImageOps

ROOT = Path(__file__).resolve().parents[3]
ARCREAD = str(Path(os.environ.get("ARCREAD", ROOT / "build/arcread")).resolve())
FFMPEG = Path(os.environ.get("FFMPEG") or shutil.which("ffmpeg"))
PICTURES = [ROOT / "fixtures/tu93.png", ROOT / "fixtures/dc22.png", ROOT / "fixtures/dc22.png"]
ORIENTATION_TAG = 0x112
CODECS = {
    "mp4": ["-c:v", "libx264", "-pix_fmt", "yuv420p"],
    "webm": ["-c:v", "libvpx", "-b:v", "4M", "-crf", "10"],
    "avi": ["-c:v", "png"],
    "webp": ["-frames:v", "1", "-c:v", "libwebp"],
}


def arcread(*arguments, **options):
    options.setdefault("env", {**os.environ, "PATH": str(FFMPEG.parent)})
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


@pytest.mark.parametrize("ending", ["mp4", "webm"])
@pytest.mark.parametrize("seconds", ["N*N*N/7", "N/200", "N*30", "N/100+gte(N,4)*5"])
def test_each_frame_is_read_once_whatever_its_time(tmp_path, expected, ending, seconds):
    path = tmp_path / f"run.{ending}"
    timing = ["-vf", f"settb=1/1000,setpts='({seconds})/TB'", "-vsync", "passthrough", "-enc_time_base", "1/1000"]
    encode = ["ffmpeg", "-v", "error", "-f", "png_pipe", "-i", "-", *timing, *CODECS[ending], path]
    subprocess.run(encode, input=b"".join(picture.read_bytes() for picture in PICTURES * 2), check=True)
    done = arcread("parse", path)
    assert (states(done), done.returncode, done.stderr) == (expected * 2, 0, b"")


def test_frames_may_change_their_size(tmp_path, expected):
    """As they do when a window is resized during a recording."""
    for n, path in enumerate(PICTURES * 2):
        Image.open(path).convert("RGB").resize([(512, 512), (256, 256)][n // 3], Image.NEAREST).save(
            tmp_path / f"{n}.png"
        )
    subprocess.run(["ffmpeg", "-v", "error", "-i", "%d.png", "-c", "copy", "run.mov"], cwd=tmp_path, check=True)
    assert states(arcread("parse", tmp_path / "run.mov")) == expected * 2


def with_orientation(orientation):
    exif = Image.Exif()
    exif[ORIENTATION_TAG] = orientation
    return exif.tobytes()


def stored_as(orientation, path):
    """The pixels that a viewer turns into that picture, on a page that is not square."""
    shown = Image.new("RGB", (600, 540), "#203040")
    shown.paste(Image.open(path), (16, 8))
    shown.info["exif"] = with_orientation({6: 8, 8: 6}.get(orientation, orientation))  # the others undo themselves
    return ImageOps.exif_transpose(shown)


@pytest.mark.parametrize("orientation", range(10))
def test_a_webp_is_read_as_a_viewer_shows_it(tmp_path, expected, orientation):
    path = tmp_path / "shot.webp"
    profile = b"odd" * (orientation % 2)  # a padded chunk before the EXIF one
    stored = stored_as(orientation, PICTURES[0])
    stored.save(path, exif=with_orientation(orientation), icc_profile=profile, lossless=True)
    assert states(arcread("parse", path)) == expected[:1]
    assert states(arcread("parse", "-", input=path.read_bytes())) == expected[:1]


@pytest.mark.parametrize("orientation", [1, 6])
def test_animated_webp_is_read_or_the_ffmpeg_that_it_needs_is_named(tmp_path, expected, orientation):
    first, second = (stored_as(orientation, path) for path in PICTURES[:2])
    frames = {"save_all": True, "append_images": [second, first], "duration": [40, 900, 10]}
    first.save(tmp_path / "run.webp", exif=with_orientation(orientation), lossless=True, **frames)
    done = arcread("parse", tmp_path / "run.webp")
    version = subprocess.run([FFMPEG, "-version"], capture_output=True, text=True, check=True).stdout
    if int(re.search(r"\d+", version)[0]) >= 9:
        assert (states(done), done.returncode) == ([expected[0], expected[1], expected[0]], 0)
    else:
        assert done.returncode == 2
        assert b"animated WebP needs ffmpeg 9" in done.stderr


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
