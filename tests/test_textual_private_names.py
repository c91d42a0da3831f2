"""Textual's private names are used only in tui/terminal, where an upgrade has to be checked."""

import ast
import inspect
import re
import tomllib
from functools import cache
from importlib import import_module
from importlib.metadata import version
from pathlib import Path

from textual.app import App
from textual.screen import Screen

ROOT = Path(__file__).parents[1]
NAMED_TUPLE_METHODS = {"_replace", "_asdict", "_fields", "_make"}


def is_private(name):
    return name.startswith("_") and not name.startswith("__")


@cache
def private_names_of(textual_class):
    assigned = re.findall(r"self\.(_\w+)(?:: [^=\n]+)? = ", inspect.getsource(textual_class))
    return {*assigned, *filter(is_private, vars(textual_class))}


def private_names_used_in(file):
    module = import_module(".".join(file.relative_to(ROOT).with_suffix("").parts))
    tree = ast.parse(file.read_text("utf-8"))
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("textual"):
            yield from filter(is_private, [*node.module.split("."), *(n.name for n in node.names)])
        if isinstance(node, ast.Attribute) and is_private(node.attr):
            is_own = isinstance(node.value, ast.Name) and node.value.id in ("self", "other", "os")
            if not is_own and node.attr not in NAMED_TUPLE_METHODS:
                yield from {node.attr} & private_names_of_the_app()
    for node in (each for each in tree.body if isinstance(each, ast.ClassDef)):
        used = {getattr(each, "attr", getattr(each, "name", "")) for each in ast.walk(node)}
        yield from (used - NAMED_TUPLE_METHODS) & inherited_from_textual(getattr(module, node.name))


def inherited_from_textual(cls):
    bases = (base for base in cls.__mro__ if base.__module__.startswith("textual"))
    return set().union(*map(private_names_of, bases))


def private_names_of_the_app():
    return inherited_from_textual(App) | inherited_from_textual(Screen)


def test_only_the_terminal_package_uses_them():
    assert {"_driver", "_display"} <= set(private_names_used_in(ROOT / "tui/terminal/display.py"))
    files = [file for file in (ROOT / "tui").rglob("*.py") if "terminal" not in file.parts[-2:]]
    assert [(file.name, name) for file in files for name in private_names_used_in(file)] == []


def test_the_project_requires_exactly_the_version_that_is_tested():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    assert f"textual=={version('textual')}" in project["dependencies"]
