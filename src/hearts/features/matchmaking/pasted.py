"""Finds the table in whatever is typed or pasted into the code box."""

import re
import unicodedata
from typing import Final, NamedTuple
from urllib.parse import unquote

from hearts.live.ids import CODE_LENGTH, CODE_LETTERS, TABLE_ID, tidy_code

# A challenge's link keeps its end: the table's own page would show the cards.
_TABLE_LINK: Final = re.compile(
    rf"/tables/({TABLE_ID.pattern})"
    r"((?:/review|/deals/[0-9]+)(?:\?[a-z]+=[0-9]+(?:&[a-z]+=[0-9]+)*)?)?"
)
_CODE_LINK: Final = re.compile(rf"/join(?:/|\?code=)((?:[a-z0-9][ +-]?){{{CODE_LENGTH}}})")
_HALF: Final = f"[{CODE_LETTERS.lower()}]{{{CODE_LENGTH // 2}}}"
_CODE_AMONG_WORDS: Final = re.compile(rf"\b{_HALF}[ -]?{_HALF}\b")
_ANY_LINK: Final = re.compile(r"://|www\.|/tables/")


class TableLink(NamedTuple):
    id: str
    rest: str
    """What follows the table's own address. Never a host, so it cannot lead off the site."""


def table_link(text: str) -> TableLink | None:
    found = _TABLE_LINK.search(_plain(text))
    return TableLink(found[1], found[2] or "") if found else None


def code_in(text: str) -> str | None:
    plain = _plain(text)
    if found := _CODE_LINK.search(plain):
        return tidy_code(found[1])
    if has_link(text):
        plain = " ".join(word for word in plain.split() if not has_link(word))
    elif len(whole := tidy_code(plain)) == CODE_LENGTH:
        return whole
    found = _CODE_AMONG_WORDS.search(plain)
    return tidy_code(found[0]) if found else None


def has_link(text: str) -> bool:
    return bool(_ANY_LINK.search(_plain(text)))


def _plain(text: str) -> str:
    # Chat apps wrap a link, encoded, in one of their own, and add invisible marks.
    decoded = unicodedata.normalize("NFKC", unquote(text)).lower()
    return "".join(each for each in decoded if unicodedata.category(each) != "Cf")
