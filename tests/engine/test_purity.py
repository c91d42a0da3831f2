"""import-linter keeps clocks and files out of the engine; this keeps out global randomness."""

import ast
from pathlib import Path

import engine


def test_the_engine_never_asks_for_the_date_or_the_time():
    files = list(Path(engine.__file__).parent.rglob("*.py"))
    nodes = [node for file in files for node in ast.walk(ast.parse(file.read_text("utf-8")))]
    used = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
    assert "weekday" in used
    assert not used & {"today", "now", "utcnow"}


def test_the_engine_takes_nothing_from_random_but_the_generator_class():
    taken = set()
    for file in Path(engine.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.module == "random":
                taken |= {name.name for name in node.names}
            elif isinstance(node, ast.Import):
                taken |= {name.name for name in node.names} & {"random"}
    assert taken == {"Random"}
