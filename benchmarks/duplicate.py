"""How many deals duplicate needs to rank bots of known strength as well as plain does in 40.

Each bot is a level that plays a random card some of the time, from never for the best to
`--worst` for the worst. They play whole live tournaments with the site's own draw and scoring.
A ranking's quality is its rank correlation with the true order, averaged over the tournaments.
"""

import argparse
from random import Random
from statistics import correlation, mean

from hearts import bots
from hearts.features.tournaments import formats, pairing, scoring, unseen
from hearts.features.tournaments.storage import StoredGame, StoredTournament
from hearts.table.options import Options

PLAIN_DEALS = 40
DEALS_A_ROUND = 4


def play(deal, choose):
    for seat in deal.rules.seats if deal.is_passing else ():
        deal.pass_cards(seat, choose(deal.view(seat)))
    while deal.turn is not None:
        deal.play(deal.turn, choose(deal.view(deal.turn))[0])
    return deal.scores


def qualities(seed, duplicate, field, worst, level, rounds):
    """The ranking's quality after each round."""
    rng, bot = Random(seed), bots.load(level, 0)
    slips = {f"p{rank}": worst * rank / (field - 1) for rank in range(field)}
    event = StoredTournament(
        "",
        "",
        "",
        None,
        None,
        "live",
        duplicate,
        rounds,
        DEALS_A_ROUND,
        Options(),
        str(seed),
        "",
        0,
    )

    def chooser(game):
        def choose(view):
            if game.is_unseen and (varied := unseen.variation(view, game.number)):
                return varied
            if rng.random() < slips.get(game.seats[view.seat], 0):
                return rng.sample(view.legal, 3 if view.is_passing else 1)
            return bot.choose_pass(view) if view.is_passing else [bot.choose_card(view)]

        return choose

    games, places, found = [], dict.fromkeys(slips, 1), []
    for number in range(1, rounds + 1):
        event, size = event._replace(round=number), event.options.rules.players
        met = pairing.meetings(game.seats for game in games)
        tables = dict(enumerate(pairing.draw(places, met, size, rng), start=1))
        if duplicate:
            tables |= {-n - 1: [None] * size for n in range(scoring.FEWEST_TABLES - len(tables))}
        for table, seats in sorted(tables.items()):
            game = StoredGame(f"{number} {table}", "", number, table, seats, 0, "over")
            deals = (formats.shared_deal(event, game, n + 1) for n in range(DEALS_A_ROUND))
            games.append(game._replace(scores=[play(deal, chooser(game)) for deal in deals]))
        scored = scoring.scored_rounds(event, games)
        places = scoring.places(
            {who: scoring.total(event, scored, who) for who in slips}, duplicate
        )
        ranks = [places[who] + (list(places.values()).count(places[who]) - 1) / 2 for who in slips]
        found.append(correlation(ranks, range(field)))
    return found


def deals_needed(curve, wanted):
    """Between two rounds, along a straight line."""
    for rounds, (before, after) in enumerate(zip([0, *curve], curve, strict=False)):
        if after >= wanted:
            return DEALS_A_ROUND * (rounds + (wanted - before) / (after - before))
    return float("inf")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tournaments", type=int, default=60)
    parser.add_argument("--field", type=int, default=16)
    parser.add_argument("--worst", type=float, default=0.3)
    parser.add_argument("--level", default="casual", choices=bots.LEVELS)
    asked = parser.parse_args()
    field = asked.field, asked.worst, asked.level, PLAIN_DEALS // DEALS_A_ROUND
    plain, duplicate = (
        [qualities(seed, kind, *field) for seed in range(asked.tournaments)]
        for kind in (False, True)
    )

    def curve(runs):
        return [mean(each) for each in zip(*runs, strict=True)]

    print("deals  plain  duplicate")
    for rounds, row in enumerate(zip(curve(plain), curve(duplicate), strict=True), start=1):
        print(f"{rounds * DEALS_A_ROUND:5}  {row[0]:.3f}  {row[1]:.3f}")
    rng = Random(0)
    resampled = [
        deals_needed(
            curve(rng.choices(duplicate, k=len(plain))), curve(rng.choices(plain, k=len(plain)))[-1]
        )
        for _ in range(200)
    ]
    low, high = sorted(resampled)[5], sorted(resampled)[-6]
    needed = deals_needed(curve(duplicate), curve(plain)[-1])
    print(
        f"Duplicate needs {needed:.0f} deals (95% interval {low:.0f} to {high:.0f}; inf is over 40)"
    )


if __name__ == "__main__":
    main()
