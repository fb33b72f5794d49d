"""One game at a real table: sit down as a labelled bot, and answer each turn until it is over."""

from collections.abc import Callable
from typing import Final

from hearts.bots import LEVELS, Bot
from hearts.engine.game import Game
from hearts.engine.rules import Rules
from hearts.engine.view import View
from hearts.lab.arena.entrants import decide, is_command, start_bot
from hearts.lab.client.connection import JsonObject, SiteError, TableConnection

_LONGEST_NAME: Final = 20
_MOST_MOVES: Final = 100
# A clock or a stand-in moved first, or the table closed. The next state says which.
_OVERTAKEN: Final = ("already_decided", "not_your_turn", "not_seated", "table_closed")


def play_at_table(
    bot_name: str,
    link: str,
    say: Callable[[str], None],
    *,
    name: str | None = None,
    seat: int | None = None,
    seed: int | None = None,
    timeout: float = 60,
    invitation: str | None = None,
) -> JsonObject:
    """Play the game out and give its last state. After a failure the seat goes to a stand-in."""
    site = TableConnection(link, say)
    guest = {"name": name or _name_for(bot_name)}
    try:
        state = site.to_table("GET")
    except SiteError as error:
        if error.code != "invitation_needed":
            raise
        if not invitation:
            raise SiteError("this site is private: add --invitation LINK", error.code) from None
        site.token = site.call("POST", "/guests", guest | {"invitation": invitation})["token"]
        state = site.to_table("GET")
    if state.get("type") != "state":
        raise SiteError(f"cannot play at {site.site}: the answer is not a Hearts site's")
    state = _follow_moves(site, state)
    if state["phase"] in ("over", "closed"):
        raise SiteError("the game at this table is over")
    with start_bot(bot_name, seed, timeout) as bot:
        _rehearse(bot_name, bot, _rules(state))
        site.token = site.token or site.call("POST", "/guests", guest)["token"]
        sitting = _Sitting(site, bot_name, bot, say)
        try:
            sitting.sit(seat)
            return sitting.play()
        except BaseException:
            sitting.leave()
            raise


class _Sitting:
    def __init__(
        self, site: TableConnection, bot_name: str, bot: Bot, say: Callable[[str], None]
    ) -> None:
        self._site = site
        self._bot_name = bot_name
        self._bot = bot
        self._say = say
        self._seat: int | None = None
        self._told = ""

    def sit(self, seat: int | None) -> None:
        state = _follow_moves(self._site, self._site.to_table("GET"))
        if seat is None and state["phase"] != "waiting":
            bots = (n for n, s in enumerate(state["seats"]) if s and s["bot"] and not s["joining"])
            seat = next(bots, None)
        self._seat = self._site.to_table("POST", "/seats", {"seat": seat, "program": True})["seat"]

    def play(self) -> JsonObject:
        state = self._site.to_table("GET")
        while True:
            while _has_moved(state):
                self._tell("The game has moved to a new table.")
                self.sit(None)
                state = self._site.to_table("GET")
            self._check(state)
            self._tell(_news(state))
            if state["phase"] == "over":
                return state
            state = self._next_state(state)

    def leave(self) -> None:
        if self._seat is not None:
            self._site.try_once("DELETE", f"/seats/{self._seat}")

    def _check(self, state: JsonObject) -> None:
        # The host may swap the seats before the start.
        self._seat = state["joining"] if state["seat"] is None else state["seat"]
        if state["phase"] == "closed":
            raise SiteError("the table closed before the game was over")
        if state["removed"]:
            raise SiteError("the host removed the bot from the table")
        if self._seat is None:
            raise SiteError("the bot's seat was given to someone else while it was away")

    def _next_state(self, state: JsonObject) -> JsonObject:
        site, seat = self._site, state["seat"]
        try:
            if seat is not None and state["seats"][seat]["away"]:
                return site.to_table("POST", "/back")
            if state["legal"]:
                cards = decide(self._bot_name, self._bot, view_of(state))
                move = {"deal": state["deal"], "trick": state["trick"], "cards": cards}
                return site.to_table("POST", "/moves", move)
        except SiteError as error:
            if error.code not in _OVERTAKEN:
                raise
        messages = site.to_table("GET", f"/messages?after={state['seq']}")["messages"]
        return next((each for each in reversed(messages) if each["type"] == "state"), state)

    def _tell(self, news: str) -> None:
        if news != self._told:
            self._told = news
            self._say(news)


def _has_moved(state: JsonObject) -> bool:
    """As when a seat is added. The rematch of a finished game is another game."""
    return state["phase"] == "closed" and bool(state["next"])


def _follow_moves(site: TableConnection, state: JsonObject) -> JsonObject:
    for _ in range(_MOST_MOVES):
        if not _has_moved(state):
            return state
        site.move_to(state["next"])
        state = site.to_table("GET")
    raise SiteError("the game has moved too many times: use the link of its present table")


def view_of(state: JsonObject) -> View:
    seat, plays = state["seat"], [(play["seat"], play["card"]) for play in state["plays"]]
    held = {*state["hand"], *state["passed"], *(card for player, card in plays if player == seat)}
    dealt = held - set(state["received"])
    passes = (state["passed"], state["received"])
    return View.of(seat, state["direction"], dealt, *passes, plays, state["totals"], _rules(state))


def _rules(state: JsonObject) -> Rules:
    try:
        return Rules.from_dict(state["options"]["rules"])
    except ValueError as error:
        raise SiteError(f"the table's rules need a later release: {error}") from None


def _rehearse(bot_name: str, bot: Bot, rules: Rules) -> None:
    """A bot that is broken, or slow to start, shows it before anyone waits for it."""
    deal = Game(rules, seed=0).next_deal(direction="left")
    for seat in range(len(deal.dealt)):
        view = deal.view(seat)
        deal.pass_cards(seat, view.hand[-3:] if seat else decide(bot_name, bot, view))
    while deal.turn is not None and len(deal.legal_cards(deal.turn)) == 1:
        deal.play(deal.turn, deal.legal_cards(deal.turn)[0])
    if deal.turn is not None:
        decide(bot_name, bot, deal.view(deal.turn))


def _name_for(bot_name: str) -> str:
    """The level or the class. A command's words may be private."""
    if is_command(bot_name):
        return "Program"
    source, *rest = bot_name.strip().rpartition(".py:")[2].split(":")
    if source.strip().lower() in LEVELS:
        return source.strip().title()
    return (source if ".py:" in bot_name or not rest else rest[0]).strip()[:_LONGEST_NAME]


def _news(state: JsonObject) -> str:
    seat, scores = state["seat"], state["scores"]
    if seat is None:
        if state["phase"] == "over":
            return "The game ended before the bot's first deal."
        return f"Taking over seat {state['joining']} at the next deal."
    if state["phase"] == "waiting":
        return f"In seat {seat}, waiting for the game to start."
    totals = " ".join(map(str, state["totals"]))
    if state["phase"] == "over":
        place = state["result"]["places"][seat]
        return f"Game over: seat {seat} is in place {place}. Totals: {totals}"
    if not scores:
        return f"Playing in seat {seat}."
    return f"Deal {len(scores)}: seat {seat} scored {scores[-1][seat]}. Totals: {totals}"
