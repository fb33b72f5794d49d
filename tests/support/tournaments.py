"""Tournaments as their organisers and entrants meet them, and scores worked out from records."""

from statistics import mean

from support.clients import eventually, first_choice


class Event:
    """A tournament with no pauses unless `pace` is given, which all of `entrants` enter."""

    def __init__(self, organiser, entrants=(), **asked):
        self.organiser = organiser
        made = organiser.call(
            "POST", "/api/tournaments", **{"name": "Cup", "pace": "instant", **asked}
        )
        self.id, self.path = made["id"], f"/api/tournaments/{made['id']}"
        for entrant in entrants:
            self.enter(entrant)

    def enter(self, player, **body):
        return player.call("POST", f"{self.path}/entries", **body)

    def order(self, what):
        return self.organiser.call("POST", f"{self.path}/{what}")

    def read(self, player=None, part=""):
        return (player or self.organiser).call("GET", self.path + part)

    def table_of(self, player):
        return self.read(player, "/status")["table"]

    def scores(self):
        return {each["id"]: each["score"] for each in self.read()["standings"]}

    def wait_for(self, clock=None, **wanted):
        """With a held clock, time passes meanwhile."""

        def check():
            found = self.read()
            return all(found[key] == value for key, value in wanted.items()) and found

        return clock.advance_until(check, 0.5) if clock else eventually(check)

    def play_round(self, *players, deals=None):
        """Have each make first choices to the end of their game, or of so many deals."""
        tables = {player: self.table_of(player) for player in players}
        play_at(tables, deals)
        return tables


def play_at(tables, deals=None):
    playing = dict(tables)

    def step():
        for player, table in list(playing.items()):
            state = player.state(table)
            if state["phase"] == "over" or (deals and len(state["scores"]) >= deals):
                del playing[player]
            elif state["legal"]:
                player.move(table, **first_choice(state))
        return not playing

    eventually(step)


def totals_afresh(rounds, players, duplicate):
    """Each round is a list of tables, each `(players by seat, points by deal and seat)`.

    A table of bots out of sight has no players. It is written apart from the site's own scoring.
    """
    totals = dict.fromkeys(players, 0)
    for tables in rounds:
        made = {}
        for number, (seats, deals) in enumerate(tables):
            others = [points for n, (_, points) in enumerate(tables) if n != number]
            for seat, player in enumerate(seats):
                own = sum(deal[seat] for deal in deals)
                theirs = [sum(deal[seat] for deal in points) for points in others]
                made[player or (number, seat)] = mean(theirs) - own if duplicate else own
        worst = min(0, *made.values()) if duplicate else max(made.values())
        for player in totals:
            totals[player] += made.get(player, worst)
    return totals
