"""The rules as a later release might have them, with one more."""

from dataclasses import dataclass

from hearts.engine.rules import Rules, Switch, declare


@dataclass(frozen=True, slots=True)
class LaterRules(Rules):
    spot_hearts: bool = declare(
        Switch(title="Spot hearts", explanation="A heart costs its rank.", label="Hearts by rank")
    )
