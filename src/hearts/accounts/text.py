"""Cleans what people type for others to read: names and chat."""

import unicodedata
from typing import Final

from hearts.table.refusal import Refusal

MAX_NAME: Final = 20
MAX_CHAT: Final = 200

# Persian, Indic scripts and emoji need the joiners. Other format characters hide or reorder text.
_JOINERS: Final = "\u200c\u200d"
_BLANK_LETTERS: Final = "\u115f\u1160\u2800\u3164\uffa0"


def clean_name(text: str) -> str:
    return _one_line(text, MAX_NAME, "bad_name")


def clean_chat(text: str) -> str:
    return _one_line(text, MAX_CHAT, "bad_text")


def _one_line(text: str, limit: int, code: str) -> str:
    words = unicodedata.normalize("NFC", text).split()
    kept = ("".join(char for char in word if not is_invisible(char)) for word in words)
    line = " ".join(filter(None, kept))
    categories = {unicodedata.category(char) for char in line}
    visible = any(category[0] in "LNPS" or category == "Cn" for category in categories)
    if len(line) > limit or not visible or categories & {"Cc", "Cs"}:
        raise Refusal(code, limit=limit)
    return line


def is_invisible(char: str) -> bool:
    return char in _BLANK_LETTERS or (unicodedata.category(char) == "Cf" and char not in _JOINERS)
