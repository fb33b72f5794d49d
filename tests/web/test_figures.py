import pytest

from hearts.web.figures import Formats


@pytest.mark.parametrize(
    ("language", "shown"),
    [
        ("en", ["−1,234", "+12,345", "0.5", "25%", "Jan 2, 1970"]),
        ("es", ["−1234", "+12.345", "0,5", "25\xa0%", "2 ene 1970"]),
        ("pt-br", ["−1.234", "+12.345", "0,5", "25%", "2 de jan. de 1970"]),
    ],
)
def test_figures_are_written_as_each_language_does(language, shown):
    show = Formats(language)
    numbers = [show.signed(-1234), show.signed(12345), show.number(0.5, "0.0"), show.percent(0.25)]
    assert [*numbers, show.date(86400)] == shown
