"""A CSV file that the reader's spreadsheet opens in columns, with text kept as text."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Final
from urllib.parse import quote

from babel import Locale, UnknownLocaleError
from babel.numbers import get_decimal_symbol
from starlette.requests import Request
from starlette.responses import Response

from hearts.web.i18n import LANGUAGES, language_of, locale_of

CsvCell = str | int | float | None

_TRUTH: Final = {"true", "false", "verdadero", "falso"}
# A spreadsheet that expects the other separator would start a cell here.
_INNER_FORMULA: Final = re.compile(r"([,;\t\r\n][\s\"]*)(?=[=+\-@])")


def csv_response(request: Request, name: str, rows: Iterable[Sequence[CsvCell]]) -> Response:
    """A download of `name`.csv. Pass the headings as the first row, and numbers as numbers."""
    stem = "-".join(re.findall(r"\w+", name)) or "hearts"
    plain = unicodedata.normalize("NFKD", stem).encode("ascii", "ignore").decode()
    plain = "-".join(re.findall(r"\w+", plain)) or "hearts"
    saved_as = f"attachment; filename=\"{plain}.csv\"; filename*=UTF-8''{quote(stem)}.csv"
    headers = {"Content-Disposition": saved_as, "Cache-Control": "no-store"}
    return Response(to_csv(rows, _locale_of(request)), media_type="text/csv", headers=headers)


def to_csv(rows: Iterable[Sequence[CsvCell]], locale: Locale) -> bytes:
    """Where decimals take a comma, spreadsheets expect semicolons between the columns."""
    point = "," if get_decimal_symbol(locale) == "," else "."
    text = io.StringIO()
    # LibreOffice splits whatever is not quoted at commas, semicolons and tabs alike.
    writer = csv.writer(text, delimiter=";" if point == "," else ",", quoting=csv.QUOTE_ALL)
    writer.writerows([_cell(value, point) for value in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")  # Excel reads accents only after this mark.


def _cell(value: CsvCell, point: str) -> str:
    if isinstance(value, str):
        return _as_text(value)
    return "" if value is None else str(round(value, 4) + 0).replace(".", point)


def _as_text(text: str) -> str:
    """An apostrophe goes before whatever could pass for a formula, a number, a date or a truth."""
    text = _INNER_FORMULA.sub(r"\1'", text)
    start = unicodedata.normalize("NFKC", text).casefold()
    month = re.match(r"([^\W\d]+)\W*\d", start)
    is_at_risk = (
        re.match(r"[\s\d=+\-−@#%(.,$€£¥]", start)
        or start in _TRUTH
        or (month and month[1] in _months())
    )
    return f"'{text}" if is_at_risk else text


@cache
def _months() -> set[str]:
    names = (locale_of(each).months["format"]["wide"].values() for each in LANGUAGES)
    return {name.casefold()[:end] for own in names for name in own for end in (3, 4, None)}


def _locale_of(request: Request) -> Locale:
    """With the browser's region, as Mexico writes 1.5 where Spain writes 1,5."""
    language = language_of(request)
    asked = request.headers.get("accept-language", "").lower()
    if region := re.match(rf"\s*({language}-(?:[a-z]{{2}}|[0-9]{{3}}))\b", asked):
        try:
            return locale_of(region[1])
        except UnknownLocaleError:
            pass
    return locale_of(language)
