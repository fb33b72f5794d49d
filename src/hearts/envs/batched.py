"""Many games at once on the kernel, with the observations, actions and rewards of the others."""

from typing import Any, Final

import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from hearts.bots.policy import best_cards
from hearts.bots.threads import one_blas_thread
from hearts.bots.weights import network
from hearts.engine.cards import DECK, RANKS
from hearts.engine.rules import Rules, tidy
from hearts.envs.episode import checked_rules, first_deals
from hearts.envs.observations import (
    Known,
    Numbers,
    Observation,
    encode,
    observation_space,
)
from hearts.kernel import deals as kernel
from hearts.kernel import scoring

OPPONENTS: Final = ("random", "strong", "self")
_CHUNK: Final = 256  # More tables at once would push the network out of the processor's cache.

Flags = NDArray[np.bool_]


class Batched(VectorEnv[Observation, Numbers, NDArray[Any]]):
    """The learner has seat 0 at each table or, against "self", whichever seat is on turn.

    A game that ends is replaced in the same step.
    """

    metadata = {"autoreset_mode": AutoresetMode.SAME_STEP}  # noqa: RUF012

    def __init__(
        self, num_envs: int, rules: Rules | None = None, opponents: str = "strong"
    ) -> None:
        if tidy(opponents) not in OPPONENTS:
            raise ValueError(
                f"a batch's opponents are one of {', '.join(OPPONENTS)}, not {opponents!r:.40}: "
                'for others, give make_vec vectorization_mode="sync"'
            )
        if num_envs < 1:
            raise ValueError(f"a batch has at least one table, not {num_envs}")
        self.num_envs, self.rules, self._opponents = num_envs, checked_rules(rules), tidy(opponents)
        self.single_observation_space = observation_space(self.rules.players)
        self.single_action_space = spaces.Discrete(len(DECK))
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self._every = np.arange(num_envs)
        self._deals = kernel.empty_deals(num_envs, self.rules)
        self._voids = np.zeros((num_envs, self.rules.players), np.int64)
        self._numbers = np.zeros(num_envs, np.int64)
        """Each table's deal, from 1."""

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        self._start_games(self._every)
        self._let_opponents_move()
        return self._observe(self._every, self._deals["turn"]), self._info()

    def step(
        self, actions: Numbers
    ) -> tuple[Observation, NDArray[np.float64], Flags, Flags, dict[str, Any]]:
        """An illegal card is replaced by a random legal one."""
        cards, actors = self._checked(actions), self._deals["turn"].copy()
        illegal = kernel.legal_cards(self._deals) >> cards & 1 == 0
        cards[illegal] = self._random_cards(self._every[illegal])
        self._move(self._every, cards)
        self._let_opponents_move()
        rewards, ended, info = self._finish_deals(actors)
        self._let_opponents_move()
        info |= self._info() | {"illegal": illegal, "rewards": rewards}
        observation = self._observe(self._every, self._deals["turn"])
        return observation, rewards[self._every, actors], ended, np.zeros_like(ended), info

    def _checked(self, actions: Numbers) -> Numbers:
        """The kernel checks nothing."""
        if not self._numbers.all():
            raise ValueError("call reset before step")
        cards = np.asarray(actions)
        is_whole = cards.shape == (self.num_envs,) and np.issubdtype(cards.dtype, np.integer)
        if not is_whole or cards.min() < 0 or cards.max() >= len(DECK):
            raise ValueError(f"actions are {self.num_envs} numbers from 0 to {len(DECK) - 1}")
        return cards.astype(np.int64)

    def _info(self) -> dict[str, Any]:
        return {
            "seat": self._deals["turn"].copy(),
            "totals": kernel.by_seat(self._deals, "totals").copy(),
        }

    def _start_games(self, which: Numbers) -> None:
        self._numbers[which] = self.np_random.integers(first_deals(self.rules), size=len(which))
        self._deal(which, totals=0)

    def _deal(self, which: Numbers, totals: Numbers | int) -> None:
        self._numbers[which] += 1
        rules, deck = self.rules, np.array([1 << card.ordinal for card in self.rules.deck])
        decks = self.np_random.permuted(np.tile(deck, (len(which), 1)), axis=1)
        hands = decks.reshape(len(which), rules.players, rules.tricks).sum(axis=2)
        offsets = [rules.pass_offset(rules.direction(n)) for n in self._numbers[which].tolist()]
        deals = kernel.dealt(hands, np.array(offsets, np.int64), self.rules)
        deals["totals"][:, : rules.players] = totals
        # The kernel would start with the holder of the first lead, and so give that card away.
        deals["turn"][deals["passing"]] = 0
        self._deals[which], self._voids[which] = deals, 0

    def _move(self, which: Numbers, cards: Numbers) -> None:
        deals = self._deals
        led = deals["best"][which] // len(RANKS)
        discards = (deals["trick"][which] != 0) & (cards // len(RANKS) != led)
        self._voids[which, deals["turn"][which]] |= discards << led
        kernel.step(deals, which, cards)

    def _let_opponents_move(self) -> None:
        deals = self._deals
        while self._opponents != "self":
            which = np.flatnonzero((deals["turn"] != 0) & (deals["gone"] != deals["deck"]))
            if not len(which):
                break
            self._move(which, self._opponents_cards(which))

    def _opponents_cards(self, which: Numbers) -> Numbers:
        if self._opponents == "random":
            return self._random_cards(which)
        parts = np.split(which, range(_CHUNK, len(which), _CHUNK))
        with one_blas_thread:
            policy = network("policy", self.rules)
            return np.concatenate([best_cards(policy, self._deals, p) for p in parts])

    def _random_cards(self, which: Numbers) -> Numbers:
        legal = kernel.legal_cards(self._deals)[which]
        skipped = self.np_random.integers(np.bitwise_count(legal))
        for count in range(skipped.max(initial=0)):
            legal &= legal - (skipped > count)
        return np.bitwise_count((legal & -legal) - 1).astype(np.int64)

    def _finish_deals(self, actors: Numbers) -> tuple[NDArray[np.float64], Flags, dict[str, Any]]:
        """Every seat's reward, the games that have ended, and how Gymnasium is told of those."""
        rewards, ended = np.zeros(self._voids.shape), np.zeros(self.num_envs, np.bool_)
        over = np.flatnonzero(self._deals["gone"] == self._deals["deck"])
        if not len(over):
            return rewards, ended, {}
        scores = scoring.scores(self._deals[over])
        rewards[over] = scores.mean(axis=1, keepdims=True) - scores
        totals = kernel.by_seat(self._deals, "totals").copy()
        totals[over] += scores
        ended[over] = self._ends_game(totals[over])
        last, going_on = over[ended[over]], over[~ended[over]]
        info = self._final_info(ended, actors, totals) if len(last) else {}
        self._deal(going_on, totals[going_on])
        self._start_games(last)
        return rewards, ended, info

    def _ends_game(self, totals: Numbers) -> Flags:
        reached = (totals.max(axis=1) >= self.rules.target) | (self.rules.target == 1)
        is_tied = (totals == totals.min(axis=1, keepdims=True)).sum(axis=1) > len(
            self.rules.side(0)
        )
        return np.asarray(reached & ~(is_tied & self.rules.play_off_ties))

    def _final_info(self, ended: Flags, actors: Numbers, totals: Numbers) -> dict[str, Any]:
        seen, final = self._observe(self._every[ended], actors[ended]), np.full(self.num_envs, None)
        final[ended] = [
            dict(zip(seen, row, strict=True)) for row in zip(*seen.values(), strict=True)
        ]
        return {
            "final_obs": final,
            "_final_obs": ended,
            "final_info": {"totals": totals, "_totals": ended},
            "_final_info": ended,
        }

    def _observe(self, which: Numbers, seats: Numbers) -> Observation:
        deals = self._deals
        clockwise = (
            which[:, None],
            (seats[:, None] + np.arange(self.rules.players)) % self.rules.players,
        )
        is_passing, offset = deals["passing"][which], deals["offset"][which]
        known = Known(
            hand=deals["hand"][which, seats],
            passed=deals["passed"][which, seats],
            received=np.where(
                is_passing, 0, deals["passed"][which, (seats - offset) % self.rules.players]
            ),
            trick=deals["trick"][which],
            legal=kernel.legal_cards(deals)[which],
            is_passing=is_passing,
            pass_offset=offset,
            played=deals["played"][clockwise],
            led=deals["led"][clockwise],
            taken=deals["won"][clockwise],
            voids=self._voids[clockwise],
            totals=deals["totals"][clockwise],
        )
        return encode(known, self.rules.target)
