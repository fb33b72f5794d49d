"""Cleans what people type for others to read: names and chat."""

import unicodedata
from typing import Final

import regex

from hearts.table.refusal import Refusal

MAX_NAME: Final = 20
MAX_CHAT: Final = 200

# Persian, Indic scripts and emoji need the joiners, and marks that choose a letter's shape. The
# rest hide or reorder text. Unicode does not list the blank of Braille as ignorable.
_INVISIBLE: Final = regex.compile(
    r"[[\p{Default_Ignorable_Code_Point}\p{Cf}\u2800]--[\p{Mn}\u200c\u200d]]", regex.V1
)
_VISIBLE: Final = regex.compile(r"[\p{L}\p{N}\p{P}\p{S}\p{Cn}]")
_NOT_TEXT: Final = regex.compile(r"[\p{Cc}\p{Cs}]")
# A flag such as Scotland's is a black flag, then the region's code in invisible tags.
_REGIONS_FLAG: Final = r"\U0001f3f4[\U000e0030-\U000e0039\U000e0061-\U000e007a]{3,7}\U000e007f"
_FLAG_OR_INVISIBLE: Final = regex.compile(f"({_REGIONS_FLAG})|{_INVISIBLE.pattern}", regex.V1)
_GRAPHEME: Final = regex.compile(r"\X")
_LONGEST_EMOJI: Final = 10


def clean_name(text: str) -> str:
    return one_line(text, MAX_NAME, "bad_name")


def clean_chat(text: str) -> str:
    return one_line(text, MAX_CHAT, "bad_text")


def one_line(text: str, limit: int, code: str) -> str:
    words = unicodedata.normalize("NFC", text).split()
    line = " ".join(filter(None, (_FLAG_OR_INVISIBLE.sub(r"\1", word) for word in words)))
    too_long = len(line) > limit * _LONGEST_EMOJI or _length(line) > limit
    if too_long or not _VISIBLE.search(line) or _NOT_TEXT.search(line):
        raise Refusal(code, limit=limit)
    return line


def _length(line: str) -> int:
    """Characters as a reader counts them, but a pile of marks counts for every one."""
    return sum(len(each) if len(each) > _LONGEST_EMOJI else 1 for each in _GRAPHEME.findall(line))


def is_invisible(char: str) -> bool:
    return bool(_INVISIBLE.match(char))
