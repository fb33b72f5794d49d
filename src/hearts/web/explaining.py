"""The coach's explanations in a player's words. Cards are written as on their faces: `the Q♠`."""

from collections.abc import Sequence
from typing import Any, Final

from babel.lists import format_list
from babel.numbers import format_decimal, format_percent

from hearts.coach.clues import Theme
from hearts.coach.explanations import Explanation
from hearts.coach.reasons import Reason
from hearts.engine.cards import Card
from hearts.engine.record import Player
from hearts.engine.rules import STANDARD, Rules
from hearts.web.clue_words import CLUES, CONSEQUENCES, OF_PAIRS, Words
from hearts.web.i18n import N_, locale_of, translate, translate_plural
from hearts.web.wording import reason_text, suit_name

_SYMBOLS: Final = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}
# Whole phrases, since the article depends on the rank in Spanish.
_WITH_ARTICLE: Final = {
    11: N_("the J%(suit)s"),
    12: N_("the Q%(suit)s"),
    13: N_("the K%(suit)s"),
    14: N_("the A%(suit)s"),
}
_NUMBER: Final = N_("the %(rank)s%(suit)s")
_MEANS: Final = ("trick", "hearts", "on_lead", "rival_points", "points")
"""The other consequences are chances."""
_THEMES: Final[dict[Theme, str]] = {
    "pass": N_("The pass"),
    "queen": N_("The queen"),
    "ducking": N_("Ducking"),
    "exit": N_("Getting off lead"),
    "counting": N_("Counting"),
    "stop_moon": N_("Stopping a moon"),
    "shoot_moon": N_("Shooting the moon"),
    "jack": N_("The jack of diamonds"),
    "score": N_("The score"),
}
_PLACES: Final = {
    "none": N_("You"),
    "left": N_("the player on your left"),
    "second_left": N_("the second player on your left"),
    "across": N_("the player across"),
    "partner": N_("your partner"),
    "second_right": N_("the second player on your right"),
    "right": N_("the player on your right"),
}
_BOTS: Final = (N_("Radar"), N_("Bolt"), N_("Pixel"), N_("Sparky"), N_("Gizmo"))


def explanation_text(language: str, explanation: Explanation, names: Sequence[str]) -> str:
    """One or two sentences, to the player whose decision it is. `names` is by seat."""
    best, other = explanation["best"], explanation["other"]
    if not other:
        return translate(language, N_("There is no real choice here."))
    moves = {"best": _with(language, best), "other": _with(language, other)}
    clue, result = explanation["clue"], explanation["consequence"]
    sentences = []
    # What a node on a newer release has stored may hold a code that this one lacks.
    if clue and clue["code"] in CLUES:
        sentences.append(_said(language, _words(CLUES, clue), _values(language, clue, names)))
    if result and result["code"] in CONSEQUENCES:
        values = {"count": round(result["other"])} | _values(language, result, names) | moves
        is_chance = result["code"] not in _MEANS
        values["after_other"] = _figure(language, result["other"], is_chance)
        values["after_best"] = _figure(language, result["best"], is_chance)
        sentences.append(_said(language, _words(CONSEQUENCES, result), values))
    if not sentences:
        return translate(language, N_("It is about the same %(best)s as %(other)s."), **moves)
    if explanation["is_close"]:
        sentences.append(translate(language, N_("But it is too close to be sure.")))
    return " ".join(sentences)


def put_into_words(decision: dict[str, Any], language: str, names: Sequence[str]) -> None:
    """Adds its texts to a decision of a review."""
    reason = decision["reason"]
    card = reason["card"] and Card.parse(reason["card"])
    reason["text"] = reason_text(language, Reason(reason["code"], card, reason["suit"]))
    if "why" in decision:
        decision["explanation"] = explanation_text(language, decision["why"], names)
    elif decision["verdict"] not in ("best", "forced"):  # An earlier release stored it.
        decision["explanation"] = reason["text"]


def theme_name(language: str, theme: Theme) -> str:
    return translate(language, _THEMES.get(theme, _THEMES["ducking"]))


def seat_names(language: str, seat: int, rules: Rules = STANDARD) -> list[str]:
    """Names for a position that has no players, as seen from `seat`."""
    around = [translate(language, _PLACES[place]) for place in places_around(rules)]
    return [around[(other - seat) % rules.players] for other in rules.seats]


def places_around(rules: Rules) -> list[str]:
    """Where each seat is, clockwise from one's own: the way a pass would go, or `partner`."""
    ways = sorted(rules.directions, key=rules.pass_offset)
    return ["partner" if rules.partners and way == "across" else way for way in ways]


def player_names(language: str, players: Sequence[Player]) -> list[str]:
    """What the table calls them. Two of one name are told apart by their seats."""
    names = [
        translate(language, _BOTS[seat])
        if player.bot
        else player.name or translate(language, N_("Former player"))
        for seat, player in enumerate(players)
    ]
    plain = [name.casefold() for name in names]
    return [
        f"{name} ({seat + 1})" if plain.count(plain[seat]) > 1 and not players[seat].bot else name
        for seat, name in enumerate(names)
    ]


def _words(usual: dict[str, Words], part: Any) -> Words:
    code = part["code"]
    return OF_PAIRS[code] if part.get("pair") and code in OF_PAIRS else usual[code]


def _said(language: str, words: Words, values: dict[str, Any]) -> str:
    if isinstance(words, str):
        text = translate(language, words, **values)
    else:
        count = values.pop("count")
        text = translate_plural(language, *words, count, **values)
    # A player's name stays as they wrote it.
    places = [translate(language, place) for place in _PLACES.values()]
    is_own_name = "name" in values and values["name"] not in places
    return text if is_own_name and text.startswith(values["name"]) else text[0].upper() + text[1:]


def _values(language: str, details: Any, names: Sequence[str]) -> dict[str, Any]:
    values = {key: details[key] for key in ("count", "of") if key in details}
    values |= {
        key: the_face(language, details[key]) for key in ("card", "second") if key in details
    }
    if "suit" in details:
        values["suit"] = suit_name(language, details["suit"])
    if "suit" in details and "of" in details:
        some = N_("%(count)s of the %(of)s %(suit)s still out")
        every = N_("all the %(suit)s still out")
        is_all = details["count"] == details["of"]
        values["those"] = translate(language, every if is_all else some, **values)
    if "seat" in details:
        values["name"] = names[details["seat"]]
    return values


def _with(language: str, cards: Sequence[str]) -> str:
    if list(cards) == ["QS"]:  # Or: "You end up with the Q♠ with the Q♠."
        return translate(language, N_("if you play the Q♠ now"))
    if len(cards) == 1:
        return translate(language, N_("with %(card)s"), card=the_face(language, cards[0]))
    faces = [name[0].replace("T", "10") + _SYMBOLS[name[1]] for name in cards]
    listed = format_list(faces, locale=locale_of(language))
    return translate(language, N_("if you pass %(cards)s"), cards=listed)


def the_face(language: str, name: str) -> str:
    card = Card.parse(name)
    phrase = _WITH_ARTICLE.get(card.rank, _NUMBER)
    return translate(language, phrase, rank=card.rank, suit=_SYMBOLS[card.suit])


def _figure(language: str, value: float, is_chance: bool) -> str:
    locale = locale_of(language)
    text = (
        format_percent(value / 100, locale=locale)
        if is_chance
        else format_decimal(value, "0.0", locale=locale)
    )
    return text.replace("-", "−")
