"""Writes what follows from the server's declarations: the browser's types and the manual's tables.

With `--check` it writes nothing, and fails if a file is out of date.
"""

import json
import re
import subprocess
import sys
from pathlib import Path

from pydantic import TypeAdapter, with_config

from hearts.server import features
from hearts.server.app import create_app
from hearts.server.settings import Settings
from hearts.table.messages import DealState, MovingState, Pong, PrivateState, SeatState, SteadyState
from hearts.web.house_rules import manual_table

ROOT = Path(__file__).resolve().parents[1]
TYPES = ROOT / "src" / "hearts" / "web" / "schema.d.ts"
OPENAPI_TYPESCRIPT = "npm run --silent --prefix scripts/types generate"
BLOCK = re.compile(r"(<!-- generated: ([\w ]+) -->\n).*?(<!-- end -->)", re.DOTALL)


def schemas():
    return create_app(Settings(), None, features.load()).openapi()["components"]["schemas"]


def browser_types(shapes):
    document = {"openapi": "3.1.0", "info": {}, "components": {"schemas": shapes}}
    types = subprocess.run(
        OPENAPI_TYPESCRIPT.split(),
        input=json.dumps(document),
        stdout=subprocess.PIPE,
        encoding="utf-8",
        cwd=ROOT,
        check=True,
    ).stdout
    # The meanings are in the manual.
    code = re.sub(r" */\*\*.*?\*/\n", "", types, flags=re.DOTALL).strip()
    return f"// Written by scripts/generate.py from the server's schema.\n{code}\n"


def field_table(*parts):
    documented = map(with_config(use_attribute_docstrings=True), parts)
    rows = [
        f"| `{name}` | {' '.join(field['description'].split())} |"
        for part in documented
        for name, field in TypeAdapter(part).json_schema()["properties"].items()
        if "description" in field  # An inherited field is described where it is declared.
    ]
    return "\n".join(["| Field | Meaning |", "|---|---|", *rows])


def event_table(shapes):
    rows = []
    for event in shapes["StateEvent"]["anyOf"]:
        fields = dict(shapes[event["$ref"].rpartition("/")[2]]["properties"])
        named = fields.pop("type")
        types = named.get("enum") or [named["const"]]
        cells = (", ".join(f"`{name}`" for name in names) or "none" for names in (types, fields))
        rows.append(f"| {' | '.join(cells)} |")
    return "\n".join(["| Event | Fields |", "|---|---|", *rows])


def wanted():
    shapes = schemas()
    tables = {
        "state": field_table(SteadyState, DealState, MovingState, PrivateState),
        "seat": field_table(SeatState),
        "pong": field_table(Pong),
        "events": event_table(shapes),
        "house rules": manual_table(),
    }
    yield TYPES, browser_types(shapes)
    for page in ROOT.glob("docs/**/*.md"):
        text = page.read_text(encoding="utf-8")
        yield page, BLOCK.sub(lambda block: f"{block[1]}{tables[block[2]]}\n{block[3]}", text)


def main():
    for path, text in wanted():
        if path.exists() and path.read_text(encoding="utf-8") == text:
            continue
        if "--check" in sys.argv:
            sys.exit(f"{path.relative_to(ROOT)} is out of date: run python scripts/generate.py")
        path.write_text(text, encoding="utf-8")


main()
