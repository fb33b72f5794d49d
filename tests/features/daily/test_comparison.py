import json
from datetime import date, timedelta

from hypothesis import given, settings
from hypothesis import strategies as st

from hearts import bots
from hearts.coach.daily import SEAT, SEED, daily_deal
from hearts.engine.tricks import points_taken
from hearts.features.daily import job
from hearts.features.daily.comparison import compare
from support.bot_cases import decisions

DAY = date(2027, 3, 14)


def played(day, secret, seed):
    deal = daily_deal(day, secret)
    list(decisions(deal, [bots.load("random", seed), *[bots.load("casual", 0)] * 3]))
    return deal


@settings(max_examples=25)
@given(st.integers(0, 30), st.integers(0, 2), st.integers(0, 2))
def test_each_side_adds_up_and_the_first_difference_is_the_first(later, one, other):
    deals = [played(DAY + timedelta(later), "secret", seed) for seed in (one, other)]
    found = compare(*deals)
    for side, deal in zip((found.you, found.master), deals, strict=True):
        own = [card for seat, card in deal.plays if seat == SEAT]
        assert [trick.card for trick in side.tricks] == own
        assert [t.taker for t in side.tricks[:-1]] == [t.leader for t in side.tricks[1:]]
        taken = points_taken(deal.taken[SEAT], deal.rules)
        assert sum(trick.points for trick in side.tricks) == side.tricks[-1].total == taken
        assert side.score == (taken if side.moon is None else 26 - taken)
    first, (yours, masters) = found.first_difference, (deal.plays for deal in deals)
    if set(deals[0].passes[SEAT]) != set(deals[1].passes[SEAT]):
        assert first == 0
    elif first is None:
        assert yours == masters
    else:
        assert yours[: 4 * first - 4] == masters[: 4 * first - 4]
        assert yours[: 4 * first] != masters[: 4 * first]


def test_the_play_that_is_shown_scores_the_stored_par_or_there_is_none(monkeypatch):
    monkeypatch.setattr(job, "_played", played)  # A quick master, whose seeds differ widely.
    tries = [played(DAY, "secret", SEED + more) for more in range(job.MOST_TRIES)]
    by_score = {deal.scores[SEAT]: deal for deal in reversed(tries)}
    assert len(by_score) > 1
    for par in (*by_score, min(set(range(27)) - set(by_score))):
        moves = json.loads(job.play_job({"day": str(DAY), "secret": "secret", "par": par}))
        expected = list(map(list, by_score[par].plays)) if par in by_score else None
        assert (moves and moves["plays"]) == expected
