"""Writes the entries that a language lacks, for a translator to fill in.

    .venv/bin/python scripts/messages.py pl

They go into `messages.po` under `locale/pl/`, in `web/` or in the feature that has the text.
"""

import sys
from functools import cache
from pathlib import Path

from babel import UnknownLocaleError
from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import write_po

from hearts.web import folders
from hearts.web.i18n import DEFAULT_LANGUAGE, locale_of, po_files, read_catalogue

GETTEXT = {"_": None, "N_": None, "gettext": None, "ngettext": (1, 2), "NP_": (1, 2)}
EXTRACTORS = {
    ".py": ("python", GETTEXT | {"translate": (2,), "translate_plural": (2, 3)}, {}),
    ".html": ("jinja2.ext:babel_extract", GETTEXT, {"trimmed": "true", "silent": "false"}),
    ".js": ("javascript", {"t": None, "tn": (1, 2)}, {"parse_template_string": True, "jsx": False}),
}

MessageId = str | tuple[str, str]


def owner_of(path: Path) -> Path:
    """The feature's folder that holds a file, or else `web/`."""
    return next((f for f in folders.FEATURES.values() if path.is_relative_to(f)), folders.SHARED)


@cache
def used() -> list[tuple[MessageId, Path, int]]:
    """Each text in the source, with its file and line."""
    return [
        (msgid, path, line)
        for suffix, (method, keywords, options) in EXTRACTORS.items()
        for path in sorted(folders.PACKAGE.rglob(f"*{suffix}"))
        for line, msgid, *_ in extract_from_file(method, path, keywords, options=options)
    ]


def serves(po_file: Path, source: Path) -> bool:
    """A script needs a `browser/` file, and no text may depend on another feature being there."""
    reaches = source.suffix != ".js" or po_file.parent.name == "browser"
    return reaches and owner_of(po_file) in (folders.SHARED, owner_of(source))


def missing(language: str) -> list[tuple[MessageId, Path, int]]:
    holders: dict[MessageId, list[Path]] = {}
    for path in po_files(language):
        for message in read_catalogue(path):
            holders.setdefault(message.id, []).append(path)
    return [
        (msgid, source, line)
        for msgid, source, line in used()
        if not any(serves(path, source) for path in holders.get(msgid, ()))
    ]


def empty_catalogue(language: str) -> Catalog:
    """With the language's header, and so its plural rule; for a new language, Babel's."""
    catalogue = Catalog(locale_of(language), project="Hearts", header_comment="", fuzzy=False)
    if files := po_files(language):
        rule = read_catalogue(files[0]).plural_forms
        catalogue.mime_headers = [("Plural-Forms", rule)]
    return catalogue


def write_missing(language: str) -> dict[Path, Catalog]:
    catalogues: dict[Path, Catalog] = {}
    for msgid, source, line in missing(language):
        folder = owner_of(source) / "locale" / language
        path = (folder / "browser" if source.suffix == ".js" else folder) / "messages.po"
        if path not in catalogues:
            catalogues[path] = read_catalogue(path) if path.exists() else empty_catalogue(language)
        catalogues[path].add(
            msgid, locations=[(source.relative_to(folders.PACKAGE).as_posix(), line)]
        )
    for path, catalogue in catalogues.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("wb") as file:
            write_po(file, catalogue, width=0, include_lineno=False)
    return catalogues


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    language = sys.argv[1].lower().replace("_", "-")
    if language == DEFAULT_LANGUAGE:
        sys.exit("English is the text in the source, and has no catalogue.")
    try:
        locale_of(language)
    except (ValueError, UnknownLocaleError):
        sys.exit(f"{language!r} is not the tag of a language, such as pl or pt-br.")
    written = write_missing(language)
    for path, catalogue in written.items():
        print(f"{path}: {len(catalogue)} entries")
    if not written:
        print("No entry is missing.")


if __name__ == "__main__":
    main()
