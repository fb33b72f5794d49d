"""The comparisons fail on a removal or a narrowing, and on nothing else."""

import copy

import pytest

from compatibility.compare import lost_fields, lost_parameters, lost_routes, lost_values
from compatibility.release import RELEASES, read

FIRST = RELEASES / "f71c7e5"
OPENAPI = read(FIRST / "openapi.json.xz")
GONE = object()
STRING, INTEGER = {"type": "string"}, {"type": "integer"}


def changed(document, place, value):
    document = inner = copy.deepcopy(document)
    *way, last = (int(step) if step.isdigit() else step for step in place.split())
    for step in way:
        inner = inner[step]
    if value is GONE:
        del inner[last]
    else:
        inner[last] = value
    return document


def with_schema(place, value):
    return changed(OPENAPI, f"components schemas {place}", value)


def events_as_a_union(*variants):
    def variant(kind, fields):
        properties = {"type": STRING | {"const": kind}, **fields}
        return {"type": "object", "properties": properties, "required": list(properties)}

    return with_schema("StateEvent", {"oneOf": [variant(*each) for each in variants]})


BY = STRING | {"enum": ["player", "bot", "clock", "stand_in", "table"]}
PLAYED = "played", {"seat": INTEGER, "card": STRING, "by": BY}
DEALT = "dealt", {"deal": INTEGER}
SCORED = "scored", {"scores": {"type": "array", "items": INTEGER}, "moon": INTEGER}
GAMES = "paths /api/me/games get"


@pytest.mark.parametrize(
    ("today", "complaint"),
    [
        (changed(OPENAPI, "paths /api/daily", GONE), "POST /api/daily is gone"),
        (changed(OPENAPI, f"{GAMES} operationId", "games"), "is now games"),
        (changed(OPENAPI, f"{GAMES} parameters 0", GONE), "query:section is gone"),
        (changed(OPENAPI, f"{GAMES} parameters 0 required", True), "section is now required"),
        (with_schema("NewTable properties hints", GONE), "body.hints is gone"),
        (with_schema("NewTable properties bots maximum", 2), "bots has a lower maximum"),
        (with_schema("NewTable properties bots default", 3), "bots had the default 0"),
        (with_schema("NewTable properties stake", INTEGER), "no longer takes the type null"),
        (with_schema("Paced properties pace enum 0", GONE), "no longer takes ['slow']"),
        (with_schema("NewName properties name enum", ["Ana"]), "took any string"),
        (with_schema("Move additionalProperties", False), "refuses fields that it ignored"),
        (with_schema("State properties winning", GONE), "200.winning is gone"),
        (with_schema("State properties seq", STRING), "seq no longer has the type integer"),
        (with_schema("State properties seq type", ["integer", "null"]), "have the type null"),
        (with_schema("State properties phase enum 0", GONE), "no longer ever ['waiting']"),
        (with_schema("State required", []), "hand may now be left out"),
        (with_schema("State properties result", {"type": "object"}), "no longer named Result"),
        (events_as_a_union(PLAYED, SCORED), "events[].deal is gone"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_narrower_route_is_named(today, complaint):
    assert complaint in "\n".join(lost_routes(OPENAPI, today))


@pytest.mark.parametrize(
    "today",
    [
        changed(OPENAPI, "paths /api/clubs", {}),
        with_schema("NewTable properties club", STRING),
        with_schema("NewTable properties bots maximum", 4),
        with_schema("Paced properties pace enum", GONE),
        with_schema("State properties round", INTEGER),
        with_schema("Options properties origin", STRING),
        events_as_a_union(PLAYED, DEALT, SCORED),
    ],
)
def test_an_addition_or_another_spelling_passes(today):
    assert list(lost_routes(OPENAPI, today)) == []


def test_values_may_be_added_to_but_not_changed():
    was = {"totals": [1, 2], "can": ["hint"], "message": "No.", "away": False, "seat": 0}
    now = was | {"can": ["count", "hint"], "message": "Sorry.", "round": 1}
    assert list(lost_values(was, now, "state")) == []
    assert list(lost_values(was, {"totals": [1, 3], "can": [], "message": "", "away": 0}, "")) == [
        ".totals[1] was 2, and is 3",
        ".can has lost 'hint'",
        ".away was False, and is 0",
        ".seat is gone",
    ]


def test_fields_may_change_their_values_but_not_their_types():
    was = {"choices": [{"cost": 1.5, "noise": 1}], "best": None}
    assert list(lost_fields(was, {"choices": [{"cost": 0, "noise": 2}], "best": []}, "")) == []
    assert list(lost_fields(was, {"choices": [{"cost": "0"}], "best": []}, "")) == [
        ".choices[].cost was number, and is string",
        ".choices[].noise is gone",
    ]


@pytest.mark.parametrize(
    ("place", "value", "complaint"),
    [
        ("1", GONE, "Deal has lost the parameter direction"),
        ("1 position", 2, "Deal: direction has moved from position 1"),
        ("1 by_name", False, "Deal: direction can no longer be given by name"),
        ("1 required", True, "Deal: direction is now required"),
        ("1 default", "none", "Deal: the default of direction is no longer 'left'"),
        ("0 name", "cards", "Deal now requires cards"),
    ],
)
def test_a_narrower_signature_is_named(place, value, complaint):
    was = read(FIRST / "declared.json.xz")["python"]["hearts.Deal"]["parameters"]
    assert complaint in lost_parameters(was, changed(was, place, value), "Deal")
