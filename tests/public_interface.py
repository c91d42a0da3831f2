"""Describes the public modules' names and signatures, and finds what would break their users.

After a release, `python -m tests.public_interface CHECKOUT` records that checkout's interface.
"""

import ast
import inspect
import json
import re
import sys
import textwrap
from importlib import import_module
from pathlib import Path

RECORDED = Path(__file__).with_name("fixtures") / "public-interface.json"
_BY_POSITION = ("positional-only", "positional or keyword")


def public_modules(checkout):
    """Those that the checkout's docs promise to keep."""
    page = (checkout / "docs" / "architecture.md").read_text("utf-8")
    promise = re.search(r"public\s+interface\s+is(.*?`)\.\s", page, re.DOTALL)
    return re.findall(r"`([\w.]+)`", promise[1])


def names_defined_in(source):
    """The public names that a module defines itself, rather than imports."""
    names = []
    for node in ast.parse(source).body:
        match node:
            case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
                names.append(name)
            case ast.Assign(targets=[target]) | ast.AnnAssign(target):
                names += [each.id for each in ast.walk(target) if isinstance(each, ast.Name)]
    return [name for name in names if not name.startswith("_")]


def describe(module, names):
    """Plain data for each of those names that the module has."""
    return {name: _describe(getattr(module, name)) for name in names if hasattr(module, name)}


def breaks(old, new, where):
    """A sentence for each way in which code written against `old` could fail with `new`."""
    for name, was in old.items():
        path, now = f"{where}.{name}", new.get(name)
        if now is None:
            yield f"{path} is gone"
        elif now["kind"] != was["kind"]:
            yield f"{path} has changed from {was['kind']} to {now['kind']}"
        else:
            yield from (f"{path} {fault}" for fault in _faults(was, now))
            yield from breaks(was.get("members", {}), now.get("members", {}), path)


def _faults(was, now):
    for fixed in ("value", "tuple fields"):  # One more field would break unpacking.
        if fixed in was and now.get(fixed) != was[fixed]:
            yield f"has the {fixed} {now.get(fixed)!r}, not {was[fixed]!r}"
    for base in set(was.get("bases", ())) - set(now.get("bases", ())):
        yield f"is no longer a {base}"
    for method in set(now.get("abstract", ())) - set(was.get("abstract", ())):
        yield f"has the newly abstract method {method}"
    yield from _parameter_faults(was.get("parameters", {}), now.get("parameters", {}))


def _parameter_faults(old, new):
    for position, (name, was) in enumerate(old.items()):
        if name not in new:
            yield f"has lost the parameter {name}"
            continue
        (old_kind, _, old_default), (kind, _, default) = (
            each.partition(" = ") for each in (was, new[name])
        )
        if kind not in (old_kind, "positional or keyword") or "variadic" in old_kind != kind:
            yield f"now takes {name} as {kind}"
        elif old_kind in _BY_POSITION and list(new).index(name) != position:
            yield f"has moved the parameter {name}"
        if old_default and default != old_default:
            yield f"has changed the default of {name} from {old_default} to {default or 'nothing'}"
    for name, now in new.items():
        if name not in old and " = " not in now and "variadic" not in now:
            yield f"has the new required parameter {name}"


def _describe(thing):
    if inspect.isclass(thing) and _is_ours(thing):
        return _describe_class(thing)
    if inspect.isroutine(thing):
        kind = "async function" if inspect.iscoroutinefunction(thing) else "function"
        return {"kind": kind, "parameters": _parameters(thing)}
    return {"kind": "constant"} | ({"value": thing} if isinstance(thing, str) else {})


def _is_ours(cls):
    return cls.__module__.partition(".")[0] not in sys.stdlib_module_names


def _describe_class(cls):
    members = {}
    for base in filter(_is_ours, reversed(cls.__mro__)):
        members |= {name: {"kind": "attribute"} for name in _attributes(base)}
        members |= {name: _describe_member(member) for name, member in vars(base).items()}
    described = {
        "kind": "class",
        "bases": [base.__name__ for base in cls.__mro__[1:-1]],
        "abstract": sorted(getattr(cls, "__abstractmethods__", ())),
        "parameters": {} if issubclass(cls, Exception) else _parameters(cls),
        "tuple fields": list(getattr(cls, "_fields", ())),
        "members": {name: members[name] for name in sorted(members) if name[0] != "_"},
    }
    return {key: value for key, value in described.items() if value}


def _attributes(cls):
    """Those that are only declared, or that the constructor sets."""
    constructor = vars(cls).get("__init__")
    if not inspect.isfunction(constructor) or constructor.__code__.co_filename[0] == "<":
        return list(inspect.get_annotations(cls))  # It has none, or a generated one.
    nodes = ast.walk(ast.parse(textwrap.dedent(inspect.getsource(constructor))))
    stored = (n for n in nodes if isinstance(n, ast.Attribute) and isinstance(n.ctx, ast.Store))
    return [*inspect.get_annotations(cls), *(node.attr for node in stored)]


def _describe_member(member):
    if isinstance(member, classmethod | staticmethod):
        return {"kind": type(member).__name__, "parameters": _parameters(member.__func__)}
    if inspect.isfunction(member):
        return _describe(member)
    return {"kind": "attribute"}  # To its users, a property is one too.


def _parameters(function):
    return {
        name: each.kind.description + ("" if each.default is each.empty else f" = {each.default!r}")
        for name, each in inspect.signature(function).parameters.items()
    }


def main(checkout):
    sys.path.insert(0, str(checkout))
    interface = {}
    for module in map(import_module, public_modules(checkout)):
        assert Path(module.__file__).is_relative_to(checkout)
        interface[module.__name__] = describe(module, names_defined_in(inspect.getsource(module)))
    RECORDED.write_text(json.dumps(interface, indent=1) + "\n", "utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
