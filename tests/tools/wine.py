"""Sets up Windows's Python under Wine, and gives the command that runs it."""

import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[2]
PYTHON_VERSION = "3.11"
# pip reads a requirement's conditions on this system, so it misses that pytest needs colorama.
TEST_PACKAGES = ["colorama", "hypothesis", "psutil", "pytest"]
ADVICE = {
    "wine": "On Debian or Ubuntu: sudo apt install wine wine64",
    "micromamba": "It fetches Windows's Python from conda-forge.",
}


class Wine:
    """A Windows Python with the project's dependencies, and Wine's own files, in one folder."""

    def __init__(self, folder: Path) -> None:
        self._python_folder = folder.resolve() / "python"
        self.python = ["wine", str(self._python_folder / "python.exe")]
        """The command that runs Python. Its output must be a pipe or a terminal, not a file."""
        self.environment = os.environ | {
            "WINEPREFIX": str(folder.resolve() / "wine"),
            "WINEDEBUG": "-all",
            # numpy needs functions that Wine's C library lacks. Mono and Gecko would be fetched.
            "WINEDLLOVERRIDES": "ucrtbase=n,b;mscoree,mshtml=",
            "PYTHONPATH": windows_path(ROOT),
        }

    def set_up(self) -> None:
        """Install whatever is missing or out of date, or exit and say which program is needed."""
        _require("wine")
        packages = self._python_folder / "Lib" / "site-packages"
        project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
        constraints = ROOT / "constraints.txt"
        wanted = repr([project["dependencies"], TEST_PACKAGES, constraints.read_text("utf-8")])
        installed = self._python_folder / "installed.txt"
        if installed.exists() and installed.read_text("utf-8") == wanted:
            return
        _require("micromamba")
        print("Installing Windows's Python, which takes a minute or two.", flush=True)
        shutil.rmtree(self._python_folder, ignore_errors=True)
        _run(
            *("micromamba", "create", "--quiet", "--yes", "--prefix", self._python_folder),
            *("--platform", "win-64", "--override-channels", "--channel", "conda-forge"),
            f"python={PYTHON_VERSION}",
        )
        # micromamba puts pip in `lib`, which Wine could take for the standard library's `Lib`.
        shutil.rmtree(self._python_folder / "lib", ignore_errors=True)
        _run(
            *(sys.executable, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"),
            *("--platform", "win_amd64", "--python-version", PYTHON_VERSION, "--only-binary=:all:"),
            *("--target", packages, "--constraint", constraints, "--editable", ROOT),
            *TEST_PACKAGES,
        )
        installed.write_text(wanted, "utf-8")


def windows_path(path: Path) -> str:
    """Return the name that a file has under Wine, where the drive Z: is the whole file system."""
    return "Z:" + str(path.resolve()).replace("/", "\\")


def _require(program: str) -> None:
    if not shutil.which(program):
        sys.exit(f"The check of Windows needs {program}, which is not installed. {ADVICE[program]}")


def _run(*command: str | Path) -> None:
    if subprocess.run(command).returncode:
        sys.exit("Windows's Python could not be installed. The cause is above.")
