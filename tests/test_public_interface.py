"""Code written against the last release keeps working."""

import json
import runpy
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.public_interface import RECORDED, breaks, describe, names_defined_in, public_modules

RELEASED = json.loads(RECORDED.read_text("utf-8"))


@pytest.mark.parametrize("module", RELEASED)
def test_a_public_module_keeps_the_releases_names_and_signatures(module):
    now = describe(import_module(module), RELEASED[module])
    assert list(breaks(RELEASED[module], now, module)) == []


def test_the_docs_still_promise_every_released_module():
    assert set(RELEASED) <= set(public_modules(Path(__file__).parents[1]))


SAMPLE = """
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import NamedTuple

SUFFIX = ".save"
def deal(deck, hands=2, *, face_up=False): ...

class Refused(ValueError): ...

@dataclass
class Card:
    name: str
    power: int = 1
    cost: int = 0

class Line(NamedTuple):
    seat: int

class Rules(ABC):
    title: str
    seats = 2
    def __init__(self): self.turn = 0
    @property
    def over(self): ...
    @abstractmethod
    def start(self): ...
    def mask(self, text): ...
"""


@pytest.fixture
def after_edit(tmp_path):
    def interface(source):
        path = tmp_path / f"{len(list(tmp_path.iterdir()))}.py"
        path.write_text(source)
        module = SimpleNamespace(**runpy.run_path(str(path), run_name="sample"))
        return describe(module, names_defined_in(SAMPLE))

    def found(old, new):
        assert old in SAMPLE
        return list(breaks(interface(SAMPLE), interface(SAMPLE.replace(old, new)), "m"))

    return found


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("def deal", "def _deal", "m.deal is gone"),
        ("def deal", "async def deal", "m.deal has changed from function to async function"),
        ("SUFFIX", "ENDING", "m.SUFFIX is gone"),
        (".save", ".sav", "m.SUFFIX has the value '.sav', not '.save'"),
        ("hands=2", "players=2", "m.deal has lost the parameter hands"),
        ("*, ", "*, rng, ", "m.deal has the new required parameter rng"),
        ("hands=2", "rng=None, hands=2", "m.deal has moved the parameter hands"),
        ("hands=2", "hands=3", "m.deal has changed the default of hands from 2 to 3"),
        ("hands=2", "hands", "m.deal has changed the default of hands from 2 to nothing"),
        (
            "hands=2, *",
            "*, hands=2",
            "m.deal now takes hands as keyword-only",
        ),
        ("ValueError", "Exception", "m.Refused is no longer a ValueError"),
        ("    power", "    rank: int = 0\n    power", "m.Card has moved the parameter power"),
        (
            "seat: int",
            "seat: int\n    ms: int = 0",
            "m.Line has the tuple fields ['seat', 'ms'], not ['seat']",
        ),
        ("title", "name", "m.Rules.title is gone"),
        ("seats", "players", "m.Rules.seats is gone"),
        ("self.turn", "self._turn", "m.Rules.turn is gone"),
        ("    @property\n", "", "m.Rules.over has changed from attribute to function"),
        ("self, text", "self, move", "m.Rules.mask has lost the parameter text"),
        ("def mask", "@abstractmethod\n    def mask", "m.Rules has the newly abstract method mask"),
    ],
)
def test_a_breaking_change_is_found(after_edit, old, new, fault):
    assert fault in after_edit(old, new)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("hands=2", "hands=2, rng=None"),
        ("deck,", "deck=(),"),
        ("*, ", ""),
        ("cost: int = 0", "cost: int = 0\n    picture: str = ''"),
        ("seats = 2", "seats = 2\n    def hint(self): ..."),
        ("@abstractmethod\n    def start", "def start"),
    ],
)
def test_a_compatible_change_passes(after_edit, old, new):
    assert after_edit(old, new) == []
