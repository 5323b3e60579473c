"""Pictures as Pillow saves them: with an orientation, animated, or with bytes after their end."""

import io
import random
import struct
import zlib

import pytest
from clitools import FIXTURES, hex_of, run, steps
from PIL import Image, ImageOps, PngImagePlugin

ORIENTATION_TAG = 0x112
SCALE = 8
STANDARD = (FIXTURES.parent / "palettes" / "standard.txt").read_text()
PALETTE = b"".join(bytes.fromhex(line.split()[1]) for line in STANDARD.splitlines() if line[:1].isdigit())
GRIDS = [step["frame"][-1] for step in steps("dc22", 5)]


def picture(grid):
    image = Image.frombytes("P", (64, 64), bytes(color for row in grid for color in row))
    image.putpalette(PALETTE)
    return image.resize((64 * SCALE, 64 * SCALE), Image.NEAREST)


def saved(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def animation(mode="RGB", **options):
    first, *rest = (picture(grid).convert(mode) for grid in GRIDS)
    return saved(first, save_all=True, append_images=rest, **options)


def read(tmp_path, data, *flags):
    (tmp_path / "picture").write_bytes(data)
    done = run("grid", *flags, tmp_path / "picture", env={"PATH": ""})  # none of this needs ffmpeg
    return done.stdout.split(), done.returncode, done.stderr


def quietly(*grids):
    return [row for grid in grids for row in hex_of(grid)], 0, ""


@pytest.mark.parametrize("kind", ["JPEG", "PNG"])
@pytest.mark.parametrize("orientation", range(10))
def test_a_picture_is_read_as_a_viewer_shows_it(tmp_path, kind, orientation):
    shown = Image.new("RGB", (600, 540), "#203040")
    shown.paste(picture(GRIDS[0]), (16, 8))
    exif = Image.Exif()
    exif[ORIENTATION_TAG] = {6: 8, 8: 6}.get(orientation, orientation)  # the others undo themselves
    shown.info["exif"] = exif.tobytes()
    stored = ImageOps.exif_transpose(shown)
    exif[ORIENTATION_TAG] = orientation
    assert read(tmp_path, saved(stored, kind, exif=exif, quality=95, subsampling=0)) == quietly(GRIDS[0])


def test_every_frame_of_an_animated_png_is_turned(tmp_path):
    exif = Image.Exif()
    exif[ORIENTATION_TAG] = 6
    first, *rest = (
        picture(grid).convert("RGB").resize((256, 320), Image.NEAREST).rotate(90, expand=True) for grid in GRIDS
    )
    assert read(tmp_path, saved(first, save_all=True, append_images=rest, exif=exif)) == quietly(*GRIDS)


@pytest.mark.parametrize(("mode", "disposal"), [("RGB", 0), ("RGBA", 0), ("RGBA", 1)])
def test_an_animated_png_gives_each_frame(tmp_path, mode, disposal):
    data = animation(mode, disposal=disposal, duration=[10, 500, 20, 3000, 40])
    assert read(tmp_path, data) == quietly(*GRIDS)


def chunk(name, data):
    return struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))


def test_partial_frames_of_four_bits_are_blended_and_disposed_of(tmp_path):
    """Each frame is a patch of random colours and holes. Colour 7, which the first frame lacks, is a hole."""
    hole = 7
    rng = random.Random(1)
    canvas = [[(color + 1) % hole for color in row] for row in GRIDS[0]]
    shown = []
    frames = 12
    data = b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", struct.pack(">IIBBBBB", 64, 64, 4, 3, 0, 0, 0))
    data += chunk(b"acTL", struct.pack(">II", frames, 0))
    data += chunk(b"PLTE", PALETTE) + chunk(b"tRNS", b"\xff" * hole + b"\0")
    for n in range(frames):
        y, x, side = (rng.randrange(50), rng.randrange(50), 9) if n else (0, 0, 64)
        patch = [[rng.choice([hole, rng.randrange(16)]) for _ in range(side)] for _ in range(side)] if n else canvas
        restored = n % 3 == 2
        data += chunk(b"fcTL", struct.pack(">5I2H2B", max(2 * n - 1, 0), side, side, x, y, 1, 10, 2 * restored, 1))
        pixels = zlib.compress(b"".join(b"\0" + bytes.fromhex(row + "0" * (side % 2)) for row in hex_of(patch)))
        data += chunk(b"fdAT", struct.pack(">I", 2 * n) + pixels) if n else chunk(b"IDAT", pixels)
        painted = [list(row) for row in canvas]
        for row in range(side):
            for column in range(side):
                if patch[row][column] != hole:
                    painted[y + row][x + column] = patch[row][column]
        shown.append(painted)
        canvas = canvas if restored else painted
    assert read(tmp_path, data + chunk(b"IEND", b""), "--palette", "standard") == quietly(*shown)


def test_a_cover_picture_is_no_frame(tmp_path):
    assert read(tmp_path, animation("RGB", default_image=True)) == quietly(*GRIDS[1:])


def test_an_animation_is_known_behind_a_long_note(tmp_path):
    note = PngImagePlugin.PngInfo()
    note.add_text("Comment", "x" * 2_000_000)
    assert read(tmp_path, animation(pnginfo=note)) == quietly(*GRIDS)


def test_pictures_may_follow_an_animation(tmp_path):
    assert read(tmp_path, animation() + saved(picture(GRIDS[0])) + animation()) == quietly(*GRIDS, GRIDS[0], *GRIDS)


def test_a_cut_or_damaged_animation_is_an_error_after_its_whole_frames(tmp_path):
    data = animation()
    last = data.rindex(b"fdAT") + 10
    for bad in (data[:last], data[:last] + bytes([data[last] ^ 1]) + data[last + 1 :]):
        rows, status, message = read(tmp_path, bad)
        assert (rows, status) == (quietly(*GRIDS[:-1])[0], 2)
        assert "animated PNG" in message


@pytest.mark.parametrize("trailer", [b"\n", b"junk", b"x", bytes(4096), b'{"note": 1}\r\n' * 50_000], ids=len)
def test_bytes_after_a_png_are_passed_over(tmp_path, trailer):
    assert read(tmp_path, saved(picture(GRIDS[0])) + trailer) == quietly(GRIDS[0])


def test_a_picture_behind_such_bytes_is_not_lost_without_a_word(tmp_path):
    still = saved(picture(GRIDS[0]))
    rows, status, message = read(tmp_path, still + b"saved step 1\n" + still)
    assert (rows, status) == (hex_of(GRIDS[0]), 2)
    assert "what follows the PNG picture" in message
