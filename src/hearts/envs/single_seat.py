"""Hearts for Gymnasium: the learner has seat 0, and bots have the rest."""

from collections.abc import Sequence
from typing import Any, cast

import gymnasium
import numpy as np
from numpy.typing import NDArray

from hearts import bots
from hearts.engine.cards import DECK
from hearts.engine.game import Game
from hearts.engine.rules import Rules
from hearts.envs.episode import Episode, checked_render_mode, checked_rules
from hearts.envs.observations import Observation, card_of, observation_space

Opponent = str | bots.Bot


class SingleSeat(gymnasium.Env[Observation, np.int64]):
    """`opponents` is a level or a bot, or a list with one for each other seat."""

    metadata = {"render_modes": ["ansi"], "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        rules: Rules | None = None,
        opponents: Opponent | Sequence[Opponent] = "strong",
        render_mode: str | None = None,
    ) -> None:
        self.rules = checked_rules(rules)
        self.render_mode = checked_render_mode(render_mode)
        self.observation_space = cast(
            gymnasium.Space[Observation], observation_space(self.rules.players)
        )
        self.action_space = gymnasium.spaces.Discrete(len(DECK))
        others = self.rules.players - 1
        if isinstance(opponents, str) or not isinstance(opponents, Sequence):
            opponents = [opponents] * others
        if len(opponents) != others:
            raise ValueError(f"name one opponent or {others}, not {len(opponents)}")
        if classes := [each.__name__ for each in opponents if isinstance(each, type)]:
            raise ValueError(f"an opponent is a bot and not its class: write {classes[0]}()")
        self._opponents = [
            each if hasattr(each, "choose_card") else bots.parse_level(each) for each in opponents
        ]

    @property
    def game(self) -> Game:
        """With every hand in it: for records, not for the learner."""
        return self._episode.game

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        self._episode = Episode(self.rules, self.np_random)
        bot_seed = int(self.np_random.integers(2**63))
        self._bots = [
            bots.load(each, bot_seed) if isinstance(each, str) else each for each in self._opponents
        ]
        self._let_bots_move()
        return self._episode.observe(0), {"totals": np.array(self.game.totals)}

    def step(self, action: np.int64) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Many learners ignore masks, so an illegal card is replaced by a random legal one."""
        card, legal = card_of(action), self._episode.legal
        is_illegal = card not in legal
        if is_illegal and legal:
            card = legal[self.np_random.integers(len(legal))]
        reward = self._episode.step(card)[0] + self._let_bots_move()
        info = {"totals": np.array(self.game.totals), "illegal": is_illegal}
        return self._episode.observe(0), reward, self._episode.turn is None, False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """The name under which Stable-Baselines3's MaskablePPO asks."""
        return self._episode.observe(0)["action_mask"].astype(np.bool_)

    def render(self) -> Any:
        return self._episode.describe() if self.render_mode else None

    def _let_bots_move(self) -> float:
        episode, reward = self._episode, 0.0
        while seat := episode.turn:
            bot, view = self._bots[seat - 1], episode.deal.view(seat)
            if view.is_passing:
                episode.deal.pass_cards(seat, bot.choose_pass(view))
            else:
                card = bot.choose_card(view) if len(view.legal) > 1 else view.legal[0]
                reward += episode.step(card)[0]
        return reward
