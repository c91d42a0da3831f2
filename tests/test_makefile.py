"""`make play` says what is missing, and mends its environment. A script stands in for Python."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(not (shutil.which("make") and os.name == "posix"), reason="no make")

PYTHON = """#!/bin/sh
case "$*" in
*ensurepip*) test ! -e no-venv ;;
"-c import pip") test -e .venv/pip ;;
"-m venv"*) mkdir -p .venv/bin && ln -s "$0" .venv/bin/python && touch .venv/pyvenv.cfg .venv/pip ;;
"-m pip"*)
    echo >> installs
    test -e .venv/pip && test ! -e .venv/half-a-package || exit 1
    if test -e power-cut; then touch .venv/half-a-package; exit 1; fi
    printf '#!/bin/sh\\n.venv/bin/python && echo playing' > .venv/bin/cardjungle
    chmod +x .venv/bin/cardjungle ;;
esac
"""


@pytest.fixture
def make(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(Path(__file__).parents[1] / "Makefile", tmp_path)
    for name in ("pyproject.toml", "constraints.txt"):
        Path(name).touch()
    for name in ("python", "other"):
        Path(name).write_text(PYTHON)
        Path(name).chmod(0o755)

    def make(python="python"):
        command = ["make", "-s", "play", f"PYTHON={tmp_path / python}"]
        done = subprocess.run(
            command, capture_output=True, text=True, env={"PATH": os.environ["PATH"]}
        )
        return done.stderr if done.returncode else done.stdout

    return make


def test_a_sound_environment_is_installed_once(make):
    assert make() == make() == "playing\n"
    assert Path("installs").read_text() == "\n"


def test_it_says_what_to_install_and_works_once_that_is_done(make):
    assert "needs Python 3.11" in make("absent")
    Path("no-venv").touch()
    assert "apt install python3-venv" in make()
    Path("no-venv").unlink()
    assert make() == "playing\n"


def test_an_environment_without_pip_is_made_again(make):
    make()
    for name in ("pip", ".play"):
        Path(".venv", name).unlink()
    assert make() == "playing\n"


def test_an_interrupted_install_is_begun_again(make):
    Path("power-cut").touch()
    assert "Error" in make()
    Path("power-cut").unlink()
    assert make() == "playing\n"


def test_an_environment_whose_python_has_gone_is_made_again(make):
    make()
    Path("python").unlink()
    assert make("other") == "playing\n"


def test_a_folder_that_is_no_environment_is_not_emptied(make):
    Path(".venv").mkdir()
    Path(".venv/notes").touch()
    assert make() == "playing\n"
    assert Path(".venv/notes").exists()
