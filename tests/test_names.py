"""One name for each thing."""

import ast
import re
from collections import defaultdict
from pathlib import Path

import hearts

SOURCE = Path(hearts.__file__).parent


def type_names(module):
    """Its public classes and aliases. A `TypeVar` means nothing outside its module."""
    for node in ast.parse(module.read_text(encoding="utf-8")).body:
        match node:
            case ast.Assign(value=ast.Call(ast.Name("TypeVar"))):
                continue
            case ast.ClassDef(name) | ast.Assign([ast.Name(name)]):
                if re.match("[A-Z][a-z]", name):
                    yield name


def test_no_two_types_have_one_name():
    homes = defaultdict(list)
    for module in SOURCE.rglob("*.py"):
        for name in type_names(module):
            homes[name].append(str(module.relative_to(SOURCE)))
    assert "Rules" in homes
    assert {name: found for name, found in homes.items() if len(found) > 1} == {}
