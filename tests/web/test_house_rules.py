import pytest
from pydantic import ValidationError

from hearts import Rules
from hearts.web.house_rules import HouseRules, api_model, for_browser, manual_table
from support.later_rules import LaterRules


@pytest.mark.parametrize("name", Rules().to_dict())
def test_the_api_takes_just_what_the_engine_takes(name):
    for value in (0, 1, 500, 501, 1.0, "1", True, False, "true", None, [], " LEFT ", "subtract"):
        try:
            rules = Rules(**{name: value})
        except ValueError:
            with pytest.raises(ValidationError, match=name):
                HouseRules(**{name: value})
        else:
            assert Rules(**HouseRules(**{name: value}).model_dump()) == rules


def test_the_api_refuses_an_unknown_rule():
    with pytest.raises(ValidationError, match="spot_hearts"):
        HouseRules(spot_hearts=True)


def test_one_declaration_reaches_the_api_the_browser_and_the_manual():
    assert api_model(LaterRules)(spot_hearts=True).spot_hearts
    assert for_browser(str.upper, LaterRules)[-1] == {
        "name": "spot_hearts",
        "kind": "switch",
        "standard": False,
        "label": "HEARTS BY RANK",
    }
    table = manual_table(LaterRules).splitlines()
    assert (
        table[-1] == "| `spot_hearts` | `False` | `True` | Spot hearts. A heart costs its rank. |"
    )
    assert table[2].startswith("| `target` | `100` | 1 to 500 |")
    assert table[3].startswith('| `passing` | `"cycle"` | `"left"`, `"none"`, `"no_hold"` |')
