"""A bot as its author would write one. It never varies, so neither do its matches."""


class Ducker:
    def choose_pass(self, view):
        return sorted(view.hand, key=lambda card: (card.rank, card.suit))[-3:]

    def choose_card(self, view):
        played = [card for _, card in view.trick]
        pick = max if played and view.legal[0].suit != played[0].suit else min
        return pick(view.legal, key=lambda card: (card.points, card.rank, card.suit))
