from dataclasses import fields
from typing import get_args

import pytest

from hearts import Card, Rules
from hearts.engine.rules import Choice, house_rules
from hearts.engine.tricks import points_taken, scoring_card_count
from support.later_rules import LaterRules

FIRST_RELEASE = {
    "target": 100,
    "passing": "cycle",
    "queen_breaks_hearts": False,
    "points_on_first_trick": False,
    "moon": "add",
    "jack_of_diamonds": False,
    "play_off_ties": False,
}


@pytest.mark.parametrize(
    "rules",
    [{"target": 0}, {"target": 501}, {"target": 1.5}, {"target": True}, {"passing": "up"},
     {"moon": None}, {"jack_of_diamonds": "no"}, {"trumps": True}],
)  # fmt: skip
def test_a_bad_house_rule_is_refused_by_name(rules):
    with pytest.raises(ValueError, match=next(iter(rules))):
        Rules.from_dict(rules)


def test_a_choice_is_taken_in_any_case():
    assert Rules(passing=" Left ") == Rules(passing="left")


def test_a_choice_s_options_are_those_of_its_type_and_each_other_one_has_a_phrase():
    for field in fields(Rules):
        rule = house_rules()[field.name]
        if isinstance(rule, Choice):
            assert tuple(rule.options) == get_args(field.type)
            silent = [value for value, option in rule.options.items() if not option.phrase]
            assert silent == [rule.standard]


def test_a_later_rule_is_written_only_when_it_is_used():
    assert Rules().to_dict() == LaterRules().to_dict() == FIRST_RELEASE
    assert Rules.from_dict(LaterRules(target=50).to_dict()) == Rules(target=50)

    used = LaterRules(spot_hearts=True)
    assert used.to_dict() == FIRST_RELEASE | {"spot_hearts": True}
    assert LaterRules.from_dict(used.to_dict()) == used
    assert LaterRules.from_dict(FIRST_RELEASE) == LaterRules()


def test_a_later_rule_is_checked():
    with pytest.raises(ValueError, match="spot_hearts must be true or false"):
        LaterRules(spot_hearts=1)


@pytest.mark.parametrize(("jack", "points", "count"), [(False, 14, 14), (True, 4, 15)])
def test_the_cards_that_score(jack, points, count):
    rules = Rules(jack_of_diamonds=jack)
    assert points_taken(map(Card.parse, ["QS", "2H", "JD", "AC"]), rules) == points
    assert scoring_card_count(rules) == count
