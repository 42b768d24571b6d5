"""Pyodide, wheels and the compiler, fetched from their registries once and kept in .cache/."""

import hashlib
import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from .settings import CACHE, SETTINGS

PYODIDE = SETTINGS["pyodide"]


def run(*command: str | Path, cwd: Path | None = None, **environment: str) -> None:
    """Run a program, and show what it printed only if it fails."""
    done = subprocess.run(
        command,
        cwd=cwd,
        env=os.environ | environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    if done.returncode:
        raise SystemExit(f"{done.stdout}\nFailed: {' '.join(map(str, command))}")


def cached(name: str, inputs: object, fill: Callable[[Path], None]) -> Path:
    """A folder of the cache, filled afresh if `inputs` changed or the last try broke off."""
    folder, stamp = CACHE / name, CACHE / f"{name}.stamp"
    digest = hashlib.sha256(repr(inputs).encode()).hexdigest()
    if not (folder.exists() and stamp.exists() and stamp.read_text() == digest):
        print(f"Preparing .cache/{name}", flush=True)
        stamp.unlink(missing_ok=True)
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        fill(folder)
        stamp.write_text(digest)
    return folder


def pins(section: str) -> list[str]:
    """The requirements in a section of settings.ini."""
    return [f"{name}=={version}" for name, version in SETTINGS[section].items()]


def npm(package: str) -> Path:
    """The folder of Pyodide's npm package, or of a font's."""
    versions = {"pyodide": PYODIDE["version"], **SETTINGS["fonts"]}
    wanted = [f"{name}@{version}" for name, version in versions.items()]
    folder = cached("npm", wanted, lambda to: run("npm", "install", "--prefix", to, *wanted))
    return folder / "node_modules" / package


def download(folder: Path, *requirements: str) -> None:
    """Download wheels that run under Pyodide."""
    target = ["--python-version", PYODIDE["python"], "--platform", PYODIDE["platform"]]
    pip = [sys.executable, "-m", "pip", "download", "--only-binary=:all:"]
    run(*pip, *target, "--dest", folder, *requirements)


def wheels() -> Path:
    """The folder of the third-party wheels, as published."""

    def fill(folder: Path) -> None:
        download(folder, "--no-deps", *pins("wheels"))
        pip = [sys.executable, "-m", "pip", "wheel", "--no-cache-dir", "--no-deps"]
        sources = ["--no-binary", ",".join(SETTINGS["sdists"]), *pins("sdists")]
        run(*pip, "--wheel-dir", folder, *sources, CC="false", PYYAML_FORCE_LIBYAML="0")

    return cached("wheels", (dict(PYODIDE), pins("wheels"), pins("sdists")), fill)


def compiler() -> Path:
    """pyodide-build's command, on Pyodide's version of Python: bytecode fits no other."""
    python = os.path.realpath(shutil.which(f"python{PYODIDE['python']}") or "")
    package = f"pyodide-build=={SETTINGS['tools']['pyodide-build']}"

    def fill(folder: Path) -> None:
        run("uv", "venv", "--python", python, folder)
        run("uv", "pip", "install", "--python", folder, package)

    return cached("compiler", (python, package), fill) / "bin/pyodide"
