import pytest

from support.clients import Player


@pytest.mark.parametrize("path", ["/play", "/friends", "/lobby"])
def test_the_form_leads_back_to_the_waiting_room_that_a_friend_is_in(new_player, clock, path):
    ana, leo = new_player("Ana"), new_player("Leo")
    assert "own-game" not in ana.http.get(path).text
    leo.sit(table := ana.open())
    clock.advance(1)
    empty = ana.open()
    page = ana.http.get(path)
    assert (table in page.text, empty in page.text) == (True, False)
    assert page.headers["cache-control"] == "no-store"


@pytest.mark.settings(public_tables=False)
def test_a_site_with_no_public_tables_has_no_offers(controlled_server):
    ana = Player(controlled_server.url)
    assert ana.refusal("PUT", "/api/seeking") == (403, "turned_off")
    assert ana.http.get("/waiting").status_code == 403
    assert "at-table.js" not in ana.http.get(f"/tables/{ana.open(bots=3)}").text
