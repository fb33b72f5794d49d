"""Prints, as JSON, the Python names, commands and settings of the `hearts` that it finds.

The commands and the settings are found by what they are, not by where they lie.
"""

import inspect
import json
import pkgutil
from contextlib import suppress
from datetime import date
from importlib import import_module
from importlib.metadata import entry_points
from pathlib import Path

import typer
from pydantic_settings import BaseSettings

import hearts

# What the manual names, by module. Add to it as the manual does.
NAMES = {
    "hearts": "Card Card.parse Deal Game IllegalMove Record RecordError Rules View settle",
    "hearts.bots": "Bot Bot.choose_card Bot.choose_pass LEVELS load parse_level",
    "hearts.bots.strong": "warm_up",
    "hearts.coach.daily": "OPPONENTS SEAT SEED daily_deal par",
    "hearts.coach.hints": "Hint Reason hint",
    "hearts.coach.lesson": "OPPONENTS SEAT Step lesson_deal step",
    "hearts.coach.reasons": "Reason explain",
    "hearts.coach.review": "costliest review_deal review_game",
}
ATTRIBUTES = {
    "Card": "points rank suit",
    "Deal": "dealt direction hands is_over is_passing legal_cards pass_cards passes play plays "
    "scores taken turn view",
    "Game": "deals is_over next_deal scores totals winners",
    "Record": "from_dict from_json game players set_deals shuffle to_dict to_json",
    "Rules": "jack_of_diamonds moon passing play_off_ties points_on_first_trick "
    "queen_breaks_hearts target",
    "View": "direction hand hearts_broken is_passing legal passed plays received rules seat taken "
    "totals trick",
}
BOTS = {"random": {}, "easy": {}, "casual": {}, "strong": {}, "master": {"playouts": 500}}
PLAIN = (str, int, float, bool)


def python_names():
    """Those that exist. One that does not is left out, for the comparison to report."""
    found = {}
    for module, names in NAMES.items():
        for name in names.split():
            with suppress(ImportError, AttributeError):
                found[f"{module}.{name}"] = describe(pkgutil.resolve_name(f"{module}:{name}"))
    for example in examples():
        kind = type(example).__name__
        for name in ATTRIBUTES[kind].split():
            with suppress(AttributeError):
                found[f"hearts.{kind}.{name}"] = describe(getattr(example, name))
    with suppress(ImportError, AttributeError):
        daily = pkgutil.resolve_name("hearts.coach.daily:daily_deal")(date(2026, 1, 1), "secret")
        found["the cards of hearts.coach.daily.daily_deal"] = describe(daily.dealt)
    for level, options in BOTS.items():
        with suppress(ValueError):
            bot = hearts.bots.load(level, seed=1, **options)
            found[f"hearts.bots.load({level!r}, **{options})"] = describe(bot.choose_card)
    return found


def examples():
    """One of each class, from a finished game that is always the same."""
    game = hearts.Game(hearts.Rules(target=1), seed=1)
    deal = game.next_deal()
    for seat, hand in enumerate(deal.dealt):
        deal.pass_cards(seat, hand[:3])
    view = deal.view(deal.turn)
    while not deal.is_over:
        deal.play(deal.turn, deal.legal_cards(deal.turn)[0])
    return hearts.Card("QS"), deal, game, hearts.Record(game), hearts.Rules(), view


def describe(thing):
    if thing is hearts.bots.LEVELS:
        return {"members": thing}
    if not callable(thing):
        return {"value": json.loads(json.dumps(thing, default=lambda _: "an object"))}
    described = {"parameters": []}
    if inspect.isclass(thing):
        described["is_value_error"] = issubclass(thing, ValueError)
    with suppress(ValueError):  # A class that inherits a built-in constructor has no signature.
        parameters = inspect.signature(thing).parameters.values()
        described["parameters"] = [parameter(*each) for each in enumerate(parameters)]
    return described


def parameter(position, found):
    gathers = found.kind in (found.VAR_POSITIONAL, found.VAR_KEYWORD)
    return {
        "name": found.kind.description if gathers else found.name,
        "position": None if gathers or found.kind is found.KEYWORD_ONLY else position,
        "by_name": found.kind is not found.POSITIONAL_ONLY,
        "required": found.default is found.empty and not gathers,
        "default": found.default if type(found.default) in PLAIN else None,
    }


def commands():
    """As a JSON schema: each command's arguments by their place, and its flags by name."""
    (script,) = entry_points(group="console_scripts", name="hearts")
    found = vars(import_module(script.module)).values()
    (app,) = (each for each in found if isinstance(each, typer.Typer))
    group = typer.main.get_command(app)
    return an_object({name: command(each) for name, each in group.commands.items()})


def command(found):
    arguments = [each for each in found.params if each.param_type_name == "argument"]
    named = {f"argument {number}": each for number, each in enumerate(arguments, start=1)}
    for each in found.params:
        spellings = [*each.opts, *each.secondary_opts, each.envvar]
        named |= {name: each for name in spellings if name and each not in arguments}
    required = [name for name, each in named.items() if each.required]
    return an_object({name: flag(each) for name, each in named.items()}, required)


def flag(found):
    kind = {"bool": "boolean", "int": "integer", "float": "number"}.get(found.bare_type(), "string")
    schema = {"type": kind, "default": found.default, "minimum": found.min, "maximum": found.max}
    return {key: value for key, value in schema.items() if value is not None}


def settings():
    """As a JSON schema, by the name of each variable."""
    root = Path(hearts.__file__).parents[1]
    for file in root.glob("hearts/**/*.py"):
        if b"pydantic_settings" in file.read_bytes():
            import_module(".".join(file.relative_to(root).with_suffix("").parts))
    variables, definitions = {}, {}
    models = BaseSettings.__subclasses__()
    for model in models:
        models += model.__subclasses__()
        schema, prefix = model.model_json_schema(), model.model_config["env_prefix"]
        variables |= {f"{prefix}{name}".upper(): s for name, s in schema["properties"].items()}
        definitions |= schema.get("$defs", {})
    return an_object(variables) | {"$defs": definitions}


def an_object(properties, required=()):
    return {"type": "object", "properties": properties, "required": list(required)}


if __name__ == "__main__":
    print(json.dumps({"python": python_names(), "commands": commands(), "settings": settings()}))
