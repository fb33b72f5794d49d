import pytest

from support.bank import NEAR_THE_END, Bank, game_ending


@pytest.fixture(scope="module")
def bank(server):
    with Bank(server.database) as opened:
        yield opened


def test_each_player_is_told_what_the_game_did_to_their_rating(bank, new_player):
    ana, ben, cai, stranger = (new_player() for _ in range(4))
    game = game_ending([ana.id, ben.id, cai.id], (40, 100, 30, 70), [cai.id], kind="quick")
    path = f"/api/tables/{bank.store(game).id}/rating"
    anas, bens, cais = (each.call("GET", path) for each in (ana, ben, cai))
    assert anas["change"] == -bens["change"] == anas["rating"] - 1500 > 0
    assert anas["notes"] == ["stand_ins", "newcomers"]
    assert (cais["notes"], cais["change"] < bens["change"]) == (["left"], True)
    assert cai.call("GET", f"{path}?lang=es")["explanation"].startswith("Un bot hizo la mayoría")
    assert ana.state(game.id)["result"]["mostly_bot"] == [2]
    assert stranger.refusal("GET", path) == (403, "not_seated")
    assert [each["rival"] for each in ana.call("GET", "/api/me/export")["rivalries"]] == [None]
    assert "(1 so far)" in ana.http.get("/leaderboard").text


def test_an_unrated_game_says_why(bank, new_player):
    ana, ben = new_player(), new_player()
    for people, kind, why in [
        ([ana.id], "quick", "no other person came"),
        ([ana.id, ben.id], "public", "only quick matches are"),
    ]:
        table = bank.finish(people, kind=kind, totals=NEAR_THE_END).id
        told = ana.call("GET", f"/api/tables/{table}/rating")
        assert (told["rating"], told["explanation"]) == (None, f"Not rated: {why}.")
    assert ana.refusal("GET", f"/api/tables/{ana.open()}/rating") == (409, "not_over")
