import pytest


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
