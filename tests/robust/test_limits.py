"""Input past a limit is refused by name, and input within them is read, under caps on memory and processor time."""

import gzip
import json
import re
import resource
import struct
import subprocess
import zlib

import numpy as np
import pytest
from PIL import Image
from robusttools import ARCREAD, GAMES, ROOT, compact, grids, image, npy, pictures, readings, recording, saved, steps

MB = 1 << 20
GAME = GAMES[0]
SANITIZED = re.search(rb"__[at]san_init", ARCREAD.read_bytes())


def capped(megabytes):
    """A sanitizer reserves terabytes, so with one only time is capped."""

    def apply():
        seconds = 300 if SANITIZED else 20
        resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))
        if not SANITIZED:
            resource.setrlimit(resource.RLIMIT_AS, (megabytes * MB, megabytes * MB))

    return apply


def run(data, *words, megabytes=32):
    command = [ARCREAD, *(words or ["parse"]), "-"]
    done = subprocess.run(command, input=data, capture_output=True, check=False, preexec_fn=capped(megabytes))
    return done.returncode, done.stdout.decode().splitlines(), done.stderr.decode()


def assert_refused(data, limit, *words, **caps):
    status, _, messages = run(data, *words, **caps)
    assert status == 2 and "limit" in messages and limit in messages, messages


def bomb(head, filler, megabytes):
    """gzip members can be joined, so one small one is repeated."""
    return gzip.compress(head) + gzip.compress(filler * (MB // len(filler))) * megabytes


def png(width, height, *chunks):
    chunks = [(b"IHDR", struct.pack(">IIBBBBB", width, height, 1, 0, 0, 0, 0)), *chunks, (b"IEND", b"")]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data)) for name, data in chunks
    )


def gif(width, height, frames=1, frame=(1, 1)):
    one = b"," + struct.pack("<4HB", 0, 0, *frame, 0) + b"\x02\x02\x44\x01\x00"
    return b"GIF89a" + struct.pack("<2H3B", width, height, 0x80, 0, 0) + bytes(6) + one * frames + b";"


def patched(kind, find, layout, *values):
    data = saved(Image.new("RGB", (8, 8)), kind)
    at = find(data)
    return data[:at] + struct.pack(layout, *values) + data[at + struct.calcsize(layout) :]


HUGE_PICTURES = {
    "png": lambda w, h: png(w, h, (b"IDAT", zlib.compress(bytes(((w + 7) // 8 + 1) * h), 1))),
    "gif": gif,
    "gif frame": lambda w, h: gif(64, 64, frame=(w, h)),
    "ppm": lambda w, h: b"P6 %d %d 255\n" % (w, h),
    "bmp": lambda w, h: patched("BMP", lambda _: 18, "<2i", w, h),
    "tga": lambda w, h: patched("TGA", lambda _: 12, "<2H", w, h),
    "jpeg": lambda w, h: patched("JPEG", lambda data: data.index(b"\xff\xc0") + 5, ">2H", h, w),
}


@pytest.mark.parametrize("size", [(16385, 1), (1, 16385), (8193, 8192), (30000, 30000)])
@pytest.mark.parametrize("kind", HUGE_PICTURES)
def test_picture_size(kind, size):
    assert_refused(HUGE_PICTURES[kind](*size), "16384")


def test_a_png_bomb_in_text_or_a_profile_is_never_unzipped():
    packed = b"name\0\0" + zlib.compress(bytes(64 * MB))
    data = png(64, 64, (b"iCCP", packed), *[(b"zTXt", packed)] * 20, (b"IDAT", zlib.compress(bytes(9 * 64))))
    assert run(data)[0] == 1


def test_a_png_chunk_that_claims_two_gigabytes():
    for name in (b"IDAT", b"tEXt", b"eXIf", b"PLTE", b"abCd"):
        status, _, messages = run(png(64, 64)[:33] + struct.pack(">I", 2**31 - 1) + name + bytes(99))
        assert status == 2 and "memory" not in messages


def test_a_gif_bomb_of_many_tiny_frames_on_a_large_canvas():
    """Held all at once, the frames would take 900 MB."""
    status, lines, _ = run(gif(1024, 1024, frames=300))
    assert (status, len(lines)) == (1, 300)


def test_screens_in_a_picture():
    tile = np.pad(grids(GAME)[0], 2, constant_values=7)
    assert_refused(saved(image(np.tile(tile, (33, 32)), 2), "PNG"), "1024", megabytes=192)


def test_a_jpeg_bomb_of_empty_scans():
    data = saved(Image.new("L", (8, 8)), "JPEG", progressive=True)
    size_at, scan_at = data.index(b"\xff\xc2") + 5, data.index(b"\xff\xda")
    head = data[:size_at] + struct.pack(">2H", 8192, 8192) + data[size_at + 4 : scan_at]
    assert_refused(head + data[scan_at : scan_at + 10] * 100_000 + b"\xff\xd9", "100 scans")


def test_codes_in_a_jpeg_table():
    status, _, messages = run((ROOT / "tests/fuzz/cases/picture/jpeg-too-many-codes").read_bytes())
    assert status == 2 and "too many codes" in messages


@pytest.mark.parametrize(
    ("head", "filler"),
    [
        (b'{"note":"', b"a"),
        (b'{"frame":[', b" "),
        (b'{"a":[\n', b"0,\n"),
        (recording(GAME) + b'{"a":[', b"0,"),
        (b"text ", b"a "),
    ],
    ids=["string", "spaces", "indented", "later line", "text"],
)
def test_a_gzip_bomb_of_one_long_line(head, filler):
    assert_refused(bomb(head, filler, 4096), "48 MB", megabytes=96)


@pytest.mark.parametrize("filler", [b" ", b"\n", b'{"note":"no frame"}\n'])
@pytest.mark.parametrize("head", [b"", b"text\n", recording(GAME)], ids=["alone", "text", "recording"])
def test_a_gzip_bomb_of_nothing(head, filler):
    assert_refused(bomb(head, filler, 16384), "48 MB", megabytes=96)


@pytest.mark.parametrize(
    "head", [png(64, 64, (b"IDAT", zlib.compress(bytes(9 * 64)))), b"P6 ", b"P6 #"], ids=["png", "ppm", "comment"]
)
def test_a_gzip_bomb_of_spaces_in_pictures(head):
    assert_refused(bomb(head, b" ", 16384), "48 MB", megabytes=96)


def test_a_stored_reading_that_would_swell_in_memory():
    assert_refused(
        b'{"game":"%s","cells":[%s{}]}' % (GAME.encode(), b"{}," * (10 * MB)), "100000", "render", megabytes=128
    )


@pytest.mark.parametrize("opening", [b"[", b'{"a":'])
def test_nesting(opening):
    assert_refused(b'{"note":' + opening * MB, "128")


def step_of(count):
    step = steps(GAME)[0]
    return json.dumps({"data": {**step["data"], "frame": step["data"]["frame"] * count}}).encode() + b"\n"


def test_grids_in_a_step():
    assert_refused(b'{"frame":[' + b",".join([compact([[0] * 64] * 64)] * 4097) + b"]}", "4096", megabytes=96)


def test_an_array_in_fortran_order():
    data = npy(np.asfortranarray(grids(GAME))).replace(b"(2, 64, 64), }      ", b"(2000000, 64, 64), }")
    assert_refused(data, "48 MB")


@pytest.mark.parametrize("game", GAMES)
def test_objects_on_a_screen(game):
    state = json.loads(readings(game, 1))["state"]
    lists = [key for key, value in state.items() if isinstance(value, list) and value and not isinstance(value[0], int)]
    results = {key: run(compact({**state, key: state[key][:1] * 5000}), "render") for key in lists}
    ignored = run(compact(state), "render")  # for a list that is computed from the others
    refused = [key for key, result in results.items() if result != ignored]
    assert refused and all(results[key][0] == 2 and "limit" in results[key][2] for key in refused)


@pytest.mark.parametrize("game", GAMES)
def test_search_states(game):
    status, lines, _ = run(recording(game), "solve", "--json", "--max-states", "3")
    plan = json.loads(lines[0])
    assert (status, plan["status"]) == (1, "gave_up") and "limit of 3 search states" in plan["why"]


def test_levels_in_a_run():
    shown = [json.loads(line) for line in readings(GAME, 30).splitlines()]
    first, other = shown[0], next(reading for reading in shown if reading["level"] == 1)
    lines = [{**first, "level": level} for level in range(256)] + [{"source": first["source"], "state": other["state"]}]
    assert_refused(b"\n".join(map(compact, lines)), "256 levels", "check")


def test_steps_in_a_proof():
    assert_refused(gzip.compress(recording(GAME, 5)) * 4001, "20000 steps", "lean", "-o", "-", megabytes=512)


def test_the_size_of_a_file_that_is_held_whole():
    assert_refused(bomb(pictures(GAME)["bmp"], b"\0", 4096), str(320 * MB), megabytes=600)


def test_the_size_of_a_palette():
    assert_refused(b"", "65536", "parse", "--palette", "/dev/zero")


def test_an_8k_screenshot_is_read():
    picture = Image.new("RGB", (7680, 4320), (240, 240, 235))
    picture.paste(image(grids(GAME)[0], 50), (1001, 503))
    status, lines, messages = run(saved(picture, "PNG", compress_level=1), megabytes=256)
    assert status == 0, messages
    assert [(row["status"], row["box"]) for row in map(json.loads, lines)] == [("exact", [503, 1001, 3200, 3200])]


def test_a_step_of_1000_grids_is_read():
    status, lines, _ = run(step_of(1000), "parse", "--frames", "all", megabytes=64)
    assert (status, len(lines), json.loads(lines[-1])["status"]) == (0, 1000, "exact")


@pytest.mark.parametrize("command", ["parse", "check --json"])
@pytest.mark.parametrize("game", GAMES)
def test_a_recording_larger_than_memory_streams(game, command):
    lines = recording(game, 5)
    copies = 48 * MB // len(lines)
    status, output, messages = run(lines * copies, *command.split(), megabytes=24)
    assert (status, len(output)) == (0, 5 * copies - (command != "parse")), messages


@pytest.mark.parametrize("command", ["parse", "check --json --infer-actions"])
def test_a_gif_larger_than_memory_streams(command):
    first, *rest = map(image, grids(GAME, 4))
    data = saved(first, "GIF", save_all=True, append_images=rest)
    header = 13 + 3 * (2 << (data[10] & 7))
    status, output, messages = run(data[:header] + data[header:-1] * 1000 + b";", *command.split(), megabytes=24)
    assert (status, len(output)) == (0, 4000 - (command != "parse")), messages


def test_the_limits_page_states_each_limit():
    page = (ROOT / "docs" / "limits.md").read_text()
    limits = re.findall(r"ARC_MAX_\w+ = (\d+)", (ROOT / "src" / "core" / "limits.h").read_text())
    assert len(limits) > 8 and [limit for limit in limits if not re.search(rf"\b{int(limit):,}\b", page)] == []
