"""A site's ratings with no cards: each game's order is drawn from its players' strengths."""

import random
import statistics
from collections import defaultdict
from itertools import count

from hearts.accounts.rating_formula import NEWCOMER, after_game

DAY = 24 * 3600
LUCK = 150
"""The spread of one game's performance, in rating points. It is assumed, not measured."""


class RatingSite:
    def __init__(self, seed=0):
        self.rng, self.now = random.Random(seed), 0
        self.skills = defaultdict(lambda: NEWCOMER)
        self.rivalries = defaultdict(dict)
        self._guests = count()

    def guests(self, number):
        return [f"guest {next(self._guests)}" for _ in range(number)]

    def rate(self, totals, mostly_bot=()):
        """One game, which takes 20 minutes. Gives each player's notes."""
        before, notes = {player: self.skills[player] for player in totals}, {}
        for player in totals:
            past = self.rivalries[player]
            rated = after_game(player, before, totals, mostly_bot, past, self.now)
            self.skills[player], notes[player] = rated.skill, rated.notes
            past.update(rated.rivalries)
        self.now += 1200
        return notes

    def finish(self, *order, mostly_bot=()):
        return self.rate({player: place for place, player in enumerate(order)}, mostly_bot)

    def gain(self, player):
        return self.skills[player].mu - NEWCOMER.mu

    def play_a_week(self, strengths):
        """Two games a day, each of two to four people."""
        for _ in range(14):
            people = self.rng.sample(list(strengths), self.rng.randint(2, 4))
            self.rate({each: -self.rng.gauss(strengths[each], LUCK) for each in people})
            self.now += DAY / 2 - 1200


def ten_people(seed, weeks):
    """The week by which all qualify, how well ratings follow strength, and the highest gain."""
    site, strengths = RatingSite(seed), {f"p{n}": 30 * (n - 4.5) for n in range(10)}
    qualified = []
    for _ in range(weeks):
        site.play_a_week(strengths)
        qualified.append(all(site.skills[each].is_established for each in strengths))
    gains = [site.gain(each) for each in strengths]
    fit = statistics.correlation(gains, list(strengths.values()))
    return qualified.index(True) + 1, fit, max(gains)


def guests_who_leave(site):
    site.finish(*(guests := site.guests(3)), "farmer", mostly_bot=guests)


def new_guests_who_lose(site):
    site.finish("farmer", *site.guests(3))


def three_friends_who_lose(site):
    site.finish("farmer", "a", "b", "c")


def three_established_friends_who_lose(site):
    for friend in "abc":
        while not site.skills[friend].is_established:
            site.rate(dict.fromkeys(["a", "b", "c", *site.guests(1)], 0))
    three_friends_who_lose(site)


def eight_established_friends_who_lose(site):
    friends = list("abcdefgh")
    while not all(site.skills[friend].is_established for friend in friends):
        site.rate(dict.fromkeys(site.rng.sample(friends, 4), 0))
    site.finish("farmer", *site.rng.sample(friends, 3))


SCHEMES = [
    guests_who_leave,
    new_guests_who_lose,
    three_friends_who_lose,
    three_established_friends_who_lose,
]


def farmed(scheme, games, days_between=0):
    site = RatingSite()
    for _ in range(games):
        scheme(site)
        site.now += days_between * DAY
    return site.gain("farmer")
