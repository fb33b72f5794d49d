"""Hearts for PettingZoo: every seat is an agent, and an episode is a game."""

from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv
from pettingzoo.utils import OrderEnforcingWrapper

from hearts.engine.cards import DECK
from hearts.engine.game import Game
from hearts.engine.rules import Rules
from hearts.envs.episode import Episode, checked_render_mode, checked_rules
from hearts.envs.observations import Observation, card_of, observation_space

__all__ = ["env", "raw_env"]


class EverySeat(AECEnv[str, Observation, int]):  # type: ignore[misc]
    metadata = {"name": "hearts_v0", "render_modes": ["ansi"], "is_parallelizable": False}  # noqa: RUF012

    def __init__(self, rules: Rules | None = None, render_mode: str | None = None) -> None:
        super().__init__()
        self.rules = checked_rules(rules)
        self.render_mode = checked_render_mode(render_mode)
        self.possible_agents = [f"player_{seat}" for seat in self.rules.seats]
        self.observation_spaces = {
            a: observation_space(self.rules.players) for a in self.possible_agents
        }
        self.action_spaces = {a: spaces.Discrete(len(DECK)) for a in self.possible_agents}
        self._rng = np.random.default_rng()

    @property
    def game(self) -> Game:
        """With every hand in it: for records and for our bots' views, not for a learner."""
        return self._episode.game

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._rng = np.random.default_rng(seed)
        self._episode = Episode(self.rules, self._rng)
        self.agents = self.possible_agents.copy()
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.truncations = dict.fromkeys(self.agents, False)
        self._publish([0.0] * len(self.agents))

    def observe(self, agent: str) -> Observation:
        return self._episode.observe(self.possible_agents.index(agent))

    def step(self, action: int | None) -> None:
        """An illegal action raises `IllegalMove`, and changes nothing."""
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        rewards = self._episode.step(card_of(action))
        self._cumulative_rewards[agent] = 0.0
        self._publish(rewards)
        self._accumulate_rewards()

    def render(self) -> str | None:
        return self._episode.describe() if self.render_mode else None

    def close(self) -> None:
        """It holds nothing to release."""

    def _publish(self, rewards: list[float]) -> None:
        turn, totals = self._episode.turn, self.game.totals
        self.rewards = dict(zip(self.agents, rewards, strict=True))
        self.terminations = dict.fromkeys(self.agents, turn is None)
        self.infos = {agent: {"totals": np.array(totals)} for agent in self.agents}
        self.agent_selection: str = self.agents[turn or 0]


raw_env = EverySeat


def env(rules: Rules | None = None, render_mode: str | None = None) -> AECEnv:
    return OrderEnforcingWrapper(EverySeat(rules, render_mode))
