"""The Python names that the docs show exist, their program runs, and their links work."""

import inspect
import re
import runpy
from pathlib import Path
from pkgutil import resolve_name

import pytest

from ai.simulation import Simulation
from engine.game import Game

ROOT = Path(__file__).parents[1]
PAGES = [*ROOT.glob("*.md"), *(ROOT / "docs").rglob("*.md")]
ARCHITECTURE = (ROOT / "docs" / "architecture.md").read_text("utf-8")


def rows_under(heading):
    """Return the cells of each row of the architecture's table whose first heading is this."""
    table = ARCHITECTURE.partition(f"\n| {heading} |")[2].partition("\n\n")[0]
    return [line.strip("|").split("|") for line in table.splitlines()[2:]]


def names_in(cell):
    return re.findall(r"`([\w.]+)", cell)


def test_every_name_that_a_program_may_rely_on_exists():
    rows = rows_under("Module")
    assert len(rows) >= 15
    for module, names in rows:
        assert all(resolve_name(f"{names_in(module)[0]}:{name}") for name in names_in(names))


def test_the_methods_of_game_take_the_arguments_that_are_shown():
    shown = re.findall(r"`(\w+)(?:\((.*?)\))?`", " ".join(row[0] for row in rows_under("Method")))
    assert len(shown) >= 27
    for name, arguments in shown:
        parameters = ", ".join(inspect.signature(getattr(Game, name)).parameters)
        assert parameters.startswith(f"self, {arguments}")


def test_a_simulation_has_the_methods_that_the_searches_are_said_to_call():
    (calls,) = re.findall(r"\n\| Calls (.*)", ARCHITECTURE)
    assert len(names_in(calls)) == 7
    assert all(callable(getattr(Simulation, name)) for name in names_in(calls))


def test_the_example_program_plays_saves_and_runs_the_arena(tmp_path, monkeypatch, capsys):
    (program,) = re.findall(r"```python\n(.*?)```", ARCHITECTURE, re.DOTALL)
    monkeypatch.chdir(tmp_path)
    Path("example.py").write_text(program)
    runpy.run_path("example.py")
    *story, score = capsys.readouterr().out.splitlines()
    assert any("knocked out" in line for line in story)
    assert 50 < float(score.removeprefix("Normal's score:")) <= 100


def anchors_in(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_link_leads_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors_in(target), f"{file}#{anchor}"
