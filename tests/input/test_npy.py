"""Arrays as NumPy itself writes them."""

import os
import subprocess

import numpy as np
import pytest

ARCREAD = os.environ.get("ARCREAD", "build/arcread")
GRIDS = np.random.default_rng(1).integers(0, 16, (3, 64, 64))


def grid(path):
    done = subprocess.run([ARCREAD, "grid", path], capture_output=True, text=True, check=False)
    return np.array([int(c, 16) for c in "".join(done.stdout.split())]).reshape(-1, 64, 64), done


@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize("dtype", ["i1", "u1", "<i2", ">u2", "<i4", ">i4", "<i8", "<u8", "<f2", "<f4", ">f4", "<f8"])
def test_every_type_and_order(tmp_path, dtype, order):
    for array in (GRIDS, GRIDS[0], GRIDS[:, None]):
        np.save(tmp_path / "a.npy", np.array(array, dtype, order=order))
        assert np.array_equal(grid(tmp_path / "a.npy")[0], array.reshape(-1, 64, 64))


def test_later_versions_and_arrays_end_to_end(tmp_path):
    with open(tmp_path / "a.npy", "wb") as file:
        for version, array in enumerate(GRIDS, 1):
            np.lib.format.write_array(file, array, version=(version, 0))
    assert np.array_equal(grid(tmp_path / "a.npy")[0], GRIDS)
    with open(tmp_path / "a.npy", "ab") as file:
        file.write(b"\x93NU")
    assert "cut off" in grid(tmp_path / "a.npy")[1].stderr


def test_negative_zero_is_zero(tmp_path):
    for dtype in ("f2", "f4", "f8"):
        np.save(tmp_path / "a.npy", np.full((64, 64), -0.0, dtype))
        assert np.array_equal(grid(tmp_path / "a.npy")[0], np.zeros((1, 64, 64)))


@pytest.mark.parametrize(
    ("array", "cause"),
    [
        (np.zeros((64, 64, 5), "u1"), "shape is (64, 64, 5)"),
        (np.zeros((0, 64, 64), "u1"), "shape is (0, 64, 64)"),
        (np.zeros(64, "u1"), "shape is (64,)"),
        (np.zeros((64, 64), object), "type is '|O'"),
        (np.full((64, 64), -1, "i1"), "row 0, column 0 is no colour"),
        (np.full((64, 64), 16), "no colour"),
        (np.full((64, 64), 2.5), "no colour"),
        (np.full((64, 64), 0.25), "no colour"),
        (np.full((64, 64), -2.0), "no colour"),
        (np.full((64, 64), np.nan), "no colour"),
    ],
)
def test_other_arrays_are_refused_by_cause(tmp_path, array, cause):
    np.save(tmp_path / "a.npy", array)
    grids, done = grid(tmp_path / "a.npy")
    assert (len(grids), done.returncode) == (0, 2)
    assert cause in done.stderr


@pytest.mark.parametrize(("size", "count"), [(7, 0), (60, 0), (200, 0), (9000, 2)])
def test_a_cut_array_gives_the_grids_before_the_cut(tmp_path, size, count):
    np.save(tmp_path / "a.npy", GRIDS.astype("i1"))
    os.truncate(tmp_path / "a.npy", size)
    grids, done = grid(tmp_path / "a.npy")
    assert np.array_equal(grids, GRIDS[:count])
    assert done.returncode == 2
    assert "cut off" in done.stderr
