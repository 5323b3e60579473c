"""Gathers the licences of the libraries that the wheel carries, and lists their versions and homes."""

import argparse
import json
import shutil
import subprocess
from pathlib import Path

PREFACE = """This wheel holds the following. Their licences are in the folders here, and their sources at these addresses.
All but stb are shared libraries in arcread.libs/, which you may replace.

"""


def take_from_conda(environment: Path, name: str, output: Path) -> str:
    [record] = environment.glob(f"conda-meta/{name}-[0-9]*.json")
    package = json.loads(record.read_text())
    info = Path(package["extracted_package_dir"], "info")
    shutil.copytree(info / "licenses", output / name)
    return f"{name} {package['version']}: {json.loads((info / 'about.json').read_text())['home']}\n"


def take_from_debian(package: str, output: Path) -> str:
    name = package.removeprefix("lib").removesuffix("-dev")
    (output / name).mkdir()
    shutil.copy(Path("/usr/share/doc", package, "copyright"), output / name)
    line = name + " ${Version}: ${Homepage}\n"
    return subprocess.check_output(["dpkg-query", "--show", "--showformat", line, package], text=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path)
    parser.add_argument("environment", type=Path, help="the folder that holds the conda packages")
    parser.add_argument("--conda", nargs="+", required=True, metavar="PACKAGE")
    parser.add_argument("--debian", nargs="+", required=True, metavar="PACKAGE")
    options = parser.parse_args()
    lines = [take_from_conda(options.environment, name, options.output) for name in options.conda]
    lines += [take_from_debian(package, options.output) for package in options.debian]
    (options.output / "BUNDLED.txt").write_text(PREFACE + "".join(lines))


if __name__ == "__main__":
    main()
