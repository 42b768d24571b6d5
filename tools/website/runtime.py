"""The Python of the site: Pyodide, byte-compiled wheels, and the lock file that lists them."""

import hashlib
import json
import shutil
import tempfile
import tomllib
from fnmatch import fnmatch
from pathlib import Path
from zipfile import ZipFile

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name, parse_wheel_filename

import causalmetrics

from . import fetch
from .settings import ROOT, SETTINGS, STATIC

WHEEL = f"causalmetrics-{causalmetrics.__version__}-py3-none-any.whl"
INTERPRETER = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm"]


def check_pins() -> None:
    """Stop unless settings.ini pins each dependency that the package has in the browser."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    for needed in map(Requirement, project["dependencies"]):
        if needed.marker is None or needed.marker.evaluate({"sys_platform": "emscripten"}):
            version = SETTINGS["wheels"].get(canonicalize_name(needed.name))
            if version is None or version not in needed.specifier:
                raise SystemExit(f"settings.ini must pin {needed} under [wheels]")


def trim(wheel: Path, folder: Path) -> None:
    """Copy a wheel without the files that settings.ini drops."""
    drop, keep = (SETTINGS["trim"][key].split() for key in ("drop", "keep"))
    with ZipFile(wheel) as whole, ZipFile(folder / wheel.name, "w") as trimmed:
        for name in whole.namelist():
            if any(fnmatch(name, p) for p in keep) or not any(fnmatch(name, p) for p in drop):
                trimmed.writestr(name, whole.read(name))


def compile_all(folder: Path, *, docstrings: bool) -> None:
    """Replace the source in a folder's archives with bytecode, which halves start-up."""
    options = ["--silent", "--compression-level", "9"]
    optimize = "0" if docstrings else "2"
    fetch.run(fetch.compiler(), "py-compile", *options, folder, PYTHONOPTIMIZE=optimize)


def third_party() -> Path:
    """The folder of the compiled standard library and third-party wheels."""
    wheels = sorted(fetch.wheels().glob("*.whl"))

    def fill(folder: Path) -> None:
        shutil.copy(fetch.npm("pyodide") / "python_stdlib.zip", folder)
        for wheel in wheels:
            trim(wheel, folder)
        compile_all(folder, docstrings=False)

    inputs = [wheel.name for wheel in wheels], dict(SETTINGS["trim"]), dict(fetch.PYODIDE)
    return fetch.cached("compiled", inputs, fill)


def add_own_wheel(folder: Path) -> None:
    """Build the package's wheel: as it is for pip, beside the folder, and compiled inside it."""
    with tempfile.TemporaryDirectory() as temporary:
        # setuptools would add what an earlier build left in the checkout's build/ folder.
        source, built = Path(temporary, "source"), Path(temporary, "built")
        shutil.copytree(ROOT / "causalmetrics", source / "causalmetrics")
        for name in ("pyproject.toml", "README.md", "LICENSE"):
            shutil.copy(ROOT / name, source)
        fetch.run("uv", "build", "--wheel", "--out-dir", built, source)
        shutil.copy(built / WHEEL, folder.parent)
        compile_all(built, docstrings=True)  # for `help` in live cells
        shutil.copy(next(built.glob("*.whl")), folder)


def lock_entry(wheel: Path) -> dict[str, object]:
    """What Pyodide needs to know to load a wheel by name."""
    name, version, _, _ = parse_wheel_filename(wheel.name)
    with ZipFile(wheel) as archive:
        tops = {path.split("/")[0].removesuffix(".pyc") for path in archive.namelist()}
    return {
        "name": name,
        "version": str(version),
        "file_name": wheel.name,
        "sha256": hashlib.sha256(wheel.read_bytes()).hexdigest(),
        "imports": sorted(filter(str.isidentifier, tops)),
        "depends": [],
        "install_dir": "site",
        "package_type": "package",
    }


def build_runtime(folder: Path) -> None:
    """Fill the site's runtime/ folder."""
    check_pins()
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(third_party(), folder)
    add_own_wheel(folder)
    for name in INTERPRETER:
        shutil.copy(fetch.npm("pyodide") / name, folder)
    for name in ("python.js", "compute-worker.js", "live-worker.js", "live_cells.py"):
        shutil.copy(STATIC / name, folder)
    lock = json.loads((fetch.npm("pyodide") / "pyodide-lock.json").read_text(encoding="utf-8"))
    lock["packages"] = {entry["name"]: entry for entry in map(lock_entry, folder.glob("*.whl"))}
    lock["start"] = {worker: names.split() for worker, names in SETTINGS["start"].items()}
    (folder / "pyodide-lock.json").write_text(json.dumps(lock, sort_keys=True))
