"""The site's languages, and its words in each of them.

The English text is the message id. A language's catalogue is every `.po` file under
`locale/<language>/`; those in its `browser/` folder are also sent to browsers.
"""

from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Final

from babel.messages.pofile import read_po
from starlette.requests import HTTPConnection

LANGUAGES: Final = {"en": "English", "es": "Español"}
"""Each language's code, and its name in that language."""
DEFAULT_LANGUAGE: Final = "en"
LANGUAGE_COOKIE: Final = "lang"
LOCALE: Final = Path(__file__).parent / "locale"

Catalogue = dict[str, tuple[str, ...]]
"""Translations by message id: one form, or the singular and the plural."""

_LONGEST_HEADER: Final = 500


def N_(msgid: str) -> str:  # noqa: N802
    """Marks a text for the catalogue, to be translated once the reader is known."""
    return msgid


def translate(language: str, msgid: str, /, **params: object) -> str:
    return lookup(language, msgid) % params


def translate_plural(
    language: str, singular: str, plural: str, count: int, /, **params: object
) -> str:
    """The form that fits `count`, which the text may show as `%(num)s`."""
    return lookup_plural(language, singular, plural, count) % {"num": count, **params}


def lookup(language: str, msgid: str) -> str:
    return catalogue(language).get(msgid, (msgid,))[0]


def lookup_plural(language: str, singular: str, plural: str, count: int) -> str:
    forms = catalogue(language).get(singular, (singular, plural))
    return forms[0] if abs(count) == 1 else forms[-1]


@cache
def catalogue(language: str) -> Catalogue:
    return _read((LOCALE / language).glob("*.po")) | browser_catalogue(language)


@cache
def browser_catalogue(language: str) -> Catalogue:
    return _read((LOCALE / language / "browser").glob("*.po"))


def _read(paths: Iterable[Path]) -> Catalogue:
    merged: Catalogue = {}
    for path in sorted(paths):
        for message in read_po(path.read_text(encoding="utf-8-sig").splitlines()):
            msgid = message.id if isinstance(message.id, str) else message.id[0]
            text = message.string or ""
            forms = (text,) if isinstance(text, str) else tuple(text)
            if msgid and all(forms) and not message.fuzzy:
                merged[msgid] = forms
    return merged


def language_of(connection: HTTPConnection) -> str:
    """The reader's language: `?lang=`, then the cookie, then `Accept-Language`, else English."""
    wishes = (
        connection.query_params.get("lang", ""),
        connection.cookies.get(LANGUAGE_COOKIE, ""),
        *_by_preference(connection.headers.get("accept-language", "")),
    )
    return next(filter(None, map(known_language, wishes)), DEFAULT_LANGUAGE)


def known_language(tag: str) -> str | None:
    """The language of ours that a tag such as `es-MX` names."""
    code = tag.strip().lower().replace("_", "-").partition("-")[0]
    return code if code in LANGUAGES else None


def _by_preference(header: str) -> list[str]:
    return [tag for tag, weight in sorted(_weighted(header), key=lambda w: -w[1]) if weight > 0]


def _weighted(header: str) -> Iterator[tuple[str, float]]:
    for part in header[:_LONGEST_HEADER].lower().replace(" ", "").split(","):
        tag, _, weight = part.partition(";q=")
        try:
            yield tag, float(weight or 1)
        except ValueError:
            continue
