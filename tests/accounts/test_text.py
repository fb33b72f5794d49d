import pytest

from hearts.accounts.text import clean_chat, clean_name
from hearts.table.refusal import Refusal


def tags(text):
    return "".join(chr(0xE0000 + ord(char)) for char in text)


SCOTLAND = "🏴" + tags("gbsct\x7f")
KISS = "👩🏽\u200d❤\ufe0f\u200d💋\u200d👨🏿"


@pytest.mark.parametrize("one", ["x", "ñ", "कि", "❤\ufe0f", "🇲🇽", "葛\U000e0100", SCOTLAND, KISS])
@pytest.mark.parametrize(("clean", "limit"), [(clean_name, 20), (clean_chat, 200)])
def test_length_is_counted_as_a_reader_would(one, clean, limit):
    assert clean(one * limit) == one * limit
    with pytest.raises(Refusal):
        clean(one * (limit + 1))


def test_a_pile_of_marks_counts_for_every_one():
    assert clean_name("x" + "\u0301" * 19) == "x" + "\u0301" * 19
    with pytest.raises(Refusal):
        clean_name("x" + "\u0301" * 20)


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        (" Ana \t\u200b Mari\u0301a\n", "Ana María"),
        ("A\u202en\u00ad\u2065a\u3164\u2800", "Ana"),
        ("Ana" + tags("hidden\x7f"), "Ana"),
        ("🏴" + tags("a hidden sentence\x7f"), "🏴"),
        (SCOTLAND + tags("more"), SCOTLAND),
        ("می\u200cخواهم", "می\u200cخواهم"),
    ],
)
def test_what_cannot_be_seen_is_dropped_unless_it_shapes_what_can(typed, kept):
    assert clean_name(typed) == kept


@pytest.mark.parametrize(
    "typed", ["", "\u2065", "\U000e0fff", "\u200d", "\ufe0f", "\u115f", "a\x00", "a\ud800"]
)
def test_a_name_must_be_visible_text(typed):
    with pytest.raises(Refusal, match="bad_name"):
        clean_name(typed)
