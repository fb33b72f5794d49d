from itertools import product
from typing import get_args

import pytest

from hearts.coach.lesson import Step, StepCode
from hearts.coach.reasons import Reason
from hearts.engine.cards import Card
from hearts.features.practice.lesson_text import LONGEST_TEXT, step_words
from hearts.web.i18n import LANGUAGES
from hearts.web.wording import REASONS

LONGEST_NAME = Card.parse("QD")


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_step_fits_the_smallest_phone(language):
    for code, reason in product(get_args(StepCode), REASONS):
        cards = () if code in ("pass", "wait", "done", "moon_shot") else (LONGEST_NAME,)
        title, text = step_words(
            language, Step(code, cards, Reason(reason, LONGEST_NAME, "D"), "D")
        )
        assert len(title) <= 32
        assert len(text) <= LONGEST_TEXT, text
