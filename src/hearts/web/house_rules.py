"""What follows from the house rules' declarations: the API's model, the browser's, the manual's."""

import json
from collections.abc import Callable, Mapping
from typing import Annotated, Any, Final, Literal, NamedTuple, Self

from pydantic import (
    BaseModel,
    BeforeValidator,
    Field,
    StrictBool,
    StrictInt,
    create_model,
    model_validator,
)

from hearts.engine.rules import (
    N_,
    STANDARD,
    Choice,
    HouseRule,
    Number,
    Rules,
    Switch,
    house_rules,
    tidy,
)
from hearts.table.refusal import Refusal


class Preset(NamedTuple):
    """A well-known way to play. It leaves the number of players and the game's length alone."""

    title: str
    explanation: str
    rules: Mapping[str, object]
    """Those that differ from the standard."""


PRESETS: Final = {
    "standard": Preset(N_("Standard"), N_("The rules that most people know."), {}),
    "tournament": Preset(
        N_("Tournament"),
        N_("Cards are passed on every deal, and the queen of spades breaks hearts."),
        {"passing": "no_hold", "queen_breaks_hearts": True},
    ),
    "omnibus": Preset(
        N_("Omnibus"),
        N_("The jack of diamonds scores −10, so there is a card worth taking."),
        {"jack_of_diamonds": True},
    ),
    "partners": Preset(
        N_("Partners"),
        N_("Two against two: you and the player opposite share one score."),
        {"partners": True},
    ),
}


def presets_for_browser(gettext: Callable[[str], str]) -> list[dict[str, object]]:
    return [
        {"label": gettext(each.title), "note": gettext(each.explanation), "rules": each.rules}
        for each in PRESETS.values()
    ]


def api_model(rules: type[Rules]) -> type[BaseModel]:
    fields: dict[str, Any] = {
        name: (_api_type(rule), rule.standard) for name, rule in house_rules(rules).items()
    }
    return create_model("HouseRules", __config__={"extra": "forbid"}, **fields)


def _api_type(rule: HouseRule) -> object:
    match rule:
        case Switch():
            return StrictBool
        case Number():
            return Annotated[StrictInt, Field(ge=rule.lowest, le=rule.highest)]
        case Choice():
            return Annotated[Literal[tuple(rule.options)], BeforeValidator(tidy)]


class HouseRules(api_model(Rules)):  # type: ignore[misc]
    def chosen(self) -> Rules:
        return Rules(**self.model_dump())

    @model_validator(mode="after")
    def _go_together(self) -> Self:
        if self.partners and self.players != STANDARD.players:
            raise Refusal("bad_rules", field="partners", cause="partners_need_four")
        return self


def for_browser(gettext: Callable[[str], str], rules: type[Rules] = Rules) -> list[dict[str, Any]]:
    """The declarations as `js/options/house-rules.js` describes them, in `gettext`'s language."""

    def details(rule: HouseRule) -> dict[str, Any]:
        match rule:
            case Switch():
                return {"kind": "switch"}
            case Number():
                return {
                    "kind": "number",
                    "lowest": rule.lowest,
                    "highest": rule.highest,
                    "note": gettext(rule.note),
                    "phrase": gettext(rule.phrase),
                    "phrases": {value: gettext(text) for value, text in rule.phrases.items()},
                }
            case Choice():
                options = [[value, *map(gettext, each)] for value, each in rule.options.items()]
                return {"kind": "choice", "options": options}

    switches_last = sorted(house_rules(rules).items(), key=lambda each: type(each[1]) is Switch)
    return [
        {"name": name, "standard": rule.standard, "label": gettext(rule.label), **details(rule)}
        for name, rule in switches_last
    ]


def manual_table(rules: type[Rules] = Rules) -> str:
    """The manual's table of house rules, in Markdown."""
    rows = [
        f"| `{name}` | {_code(rule.standard)} | {_other_values(rule)} "
        f"| {rule.title}. {rule.explanation} |"
        for name, rule in house_rules(rules).items()
    ]
    return "\n".join(["| Field | Standard | Other values | Rule |", "|---|---|---|---|", *rows])


def _other_values(rule: HouseRule) -> str:
    match rule:
        case Switch():
            return _code(True)
        case Number():
            return f"{rule.lowest} to {rule.highest}"
        case Choice():
            return ", ".join(_code(value) for value in rule.options if value != rule.standard)


def _code(value: object) -> str:
    return f"`{json.dumps(value) if isinstance(value, str) else value}`"
