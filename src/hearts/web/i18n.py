"""The site's languages, and its words in each of them.

The English text is the message id. A language's catalogue is every `.po` file under
`locale/<language>/`, in `web/` and in each feature; those in a `browser/` folder are also sent to
browsers. The folder's name is the language's tag in lower case, such as `es` or `pt-br`.
"""

from collections.abc import Iterator
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import Final

from babel import Locale, negotiate_locale
from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.support import Translations
from starlette.requests import HTTPConnection

from hearts.web import folders

DEFAULT_LANGUAGE: Final = "en"
LANGUAGE_COOKIE: Final = "lang"

_LONGEST_HEADER: Final = 500
# Between them, these take every plural form that any language has for whole numbers.
_COUNTS: Final = (*range(1, 200), 0, 1000, 1_000_000)


def locale_of(language: str) -> Locale:
    return Locale.parse(language, sep="-")


def _languages() -> dict[str, str]:
    found = {path.name for root in folders.all_named("locale") for path in root.glob("[a-z]*/")}
    codes = (DEFAULT_LANGUAGE, *sorted(found))
    names = {code: locale_of(code).display_name or code for code in codes}
    return {code: name[0].upper() + name[1:] for code, name in names.items()}


LANGUAGES: Final = _languages()
"""Each language's code, and its name in that language."""


def N_(msgid: str) -> str:  # noqa: N802
    """Marks a text for the catalogue, to be translated once the reader is known."""
    return msgid


def NP_(singular: str, plural: str) -> tuple[str, str]:  # noqa: N802
    """The same for a text with a plural."""
    return singular, plural


def translate(language: str, msgid: str, /, **params: object) -> str:
    return lookup(language, msgid) % params


def translate_plural(
    language: str, singular: str, plural: str, count: int, /, **params: object
) -> str:
    """The form that fits `count`, which the text may show as `%(num)s`."""
    return lookup_plural(language, singular, plural, count) % {"num": count, **params}


def lookup(language: str, msgid: str) -> str:
    # To gettext, the empty text means the catalogue's header.
    return msgid and _translations(language).gettext(msgid)


def lookup_plural(language: str, singular: str, plural: str, count: int) -> str:
    return _translations(language).ngettext(singular, plural, abs(count))


def browser_messages(language: str) -> dict[str, str | dict[str, str]]:
    """Each text by its id; a plural's forms by the categories of `Intl.PluralRules`."""
    category = locale_of(language).plural_form
    # In some languages only fractions are "other".
    examples = {"other": 100} | {category(count): count for count in reversed(_COUNTS)}
    messages: dict[str, str | dict[str, str]] = {}
    for path in po_files(language, "browser/*.po"):
        for message in read_catalogue(path):
            if not isinstance(message.id, str):
                one, many = message.id
                forms = {k: lookup_plural(language, one, many, n) for k, n in examples.items()}
                usual = forms["other"]
                messages[one] = {k: v for k, v in forms.items() if v != usual} | {"other": usual}
            elif message.id:
                messages[message.id] = lookup(language, message.id)
    return messages


def po_files(language: str, pattern: str = "**/*.po") -> list[Path]:
    roots = folders.all_named("locale")
    return [path for root in roots for path in sorted((root / language).glob(pattern))]


def read_catalogue(path: Path) -> Catalog:
    return read_po(path.read_text(encoding="utf-8-sig").splitlines())


@cache
def _translations(language: str) -> Translations:
    """All of a language's files, with the plural rule in the first one's header."""
    first, *others = [_compiled(path) for path in po_files(language)] or [Translations()]
    for other in others:
        first.merge(other)
    return first


def _compiled(path: Path) -> Translations:
    compiled = BytesIO()
    write_mo(compiled, read_catalogue(path))
    compiled.seek(0)
    return Translations(compiled)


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
    return negotiate_locale([tag.strip().lower().replace("_", "-")], LANGUAGES, "-", aliases={})


def _by_preference(header: str) -> list[str]:
    return [tag for tag, weight in sorted(_weighted(header), key=lambda w: -w[1]) if weight > 0]


def _weighted(header: str) -> Iterator[tuple[str, float]]:
    for part in header[:_LONGEST_HEADER].lower().replace(" ", "").split(","):
        tag, _, weight = part.partition(";q=")
        try:
            yield tag, float(weight or 1)
        except ValueError:
            continue
