from typing import get_args

import pytest

from hearts.coach import reasons
from hearts.coach.reasons import Reason
from hearts.engine.cards import DECK, Card
from hearts.web.i18n import LANGUAGES
from hearts.web.wording import reason_text, the_card

each_language = pytest.mark.parametrize("language", LANGUAGES)
LONGEST_NAME = Card.parse("QD")
REASONS = [Reason(code, LONGEST_NAME, "D") for code in get_args(reasons.ReasonCode)]


@each_language
def test_every_reason_has_a_short_sentence_of_its_own(language):
    texts = {reason_text(language, reason) for reason in REASONS}
    assert len(texts) == len(REASONS)
    assert max(map(len, texts)) <= 80


def test_cards_take_their_article():
    named = [the_card("es", Card.parse(card)) for card in ("QS", "KH", "JD", "TC")]
    assert named == [
        "la dama de picas",
        "el rey de corazones",
        "la jota de diamantes",
        "el 10 de tréboles",
    ]
    assert len({the_card("en", card) for card in DECK}) == 52
