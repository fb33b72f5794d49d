import json
from random import Random

import pytest
from playwright.sync_api import expect

from hearts.coach.skill import LEVELS
from support.browser import assert_accessible, assert_no_sideways_scroll
from support.screens import TIGHTEST, show_on
from support.stored import sql
from support.table_page import open_table

ADD_DEAL = "INSERT INTO counted_deals VALUES (:player, :at, 't', 1, :points, 1, :themes)"


def improve(server, player):
    """Fifty deals as `easy` might play them, and then fifty as `casual` might."""
    dice = Random(1)
    for at in range(100):
        points = LEVELS["easy" if at < 50 else "casual"] * dice.uniform(0.2, 1.8)
        themes = {"queen": points / 2, "stop_moon": points / 3, "exit": points / 6}
        row = {"player": player.id, "at": at, "points": points, "themes": json.dumps(themes)}
        sql(server.settings["database"], ADD_DEAL, **row)


@pytest.mark.parametrize(
    ("language", "grade", "theme"),
    [("en", "Closest to the Casual bot.", "The queen"), ("es", "al bot Medio.", "Dama")],
)
def test_the_profile_shows_progress_on_a_phone(visit, server, new_player, language, grade, theme):
    ana = new_player("Ana")
    improve(server, ana)
    page = open_table(visit, ana, None, size="phone", language=language)
    page.goto("/profile")
    expect(page.locator("#grade")).to_contain_text(grade)
    expect(page.locator("#trend.good")).to_be_visible()
    expect(page.locator(".costly-themes li").first).to_contain_text(theme, ignore_case=True)
    expect(page.locator(".level-chart text")).to_have_count(len(LEVELS))
    assert_accessible(page)
    for screen in TIGHTEST:
        show_on(page, screen)
        assert_no_sideways_scroll(page)

    page.locator('a[href="/lobby"]').last.focus()
    page.keyboard.press("Tab")
    expect(page.locator("#practise")).to_be_focused()
    page.keyboard.press("Enter")
    page.wait_for_url("**/puzzles?theme=queen")
