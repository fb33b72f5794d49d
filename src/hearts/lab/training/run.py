"""A training run: its plan, its loop, and the checkpoint from which it goes on."""

import json
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from statistics import fmean

import numpy as np

from hearts.bots import weights as files
from hearts.bots.network import Layers
from hearts.bots.weights import Weights
from hearts.engine.rules import STANDARD, Rules, written
from hearts.lab.training import optimiser
from hearts.lab.training.goals import BUILDS_ON, GOALS
from hearts.lab.training.initial_weights import corrector_from, new_part, widened

_BATCH, _LONG_BATCH, _LONG_RUN = 384, 768, 2_000_000  # Deals. Larger batches run faster.
_SEARCHED_BATCH = 128  # A deal gives the corrector thirty positions.
_THREADS = 2  # Each plays its share of the batch. More would only queue for the interpreter.
_WARM_UP_STEPS = 20
_AVERAGED_SHARE = 0.04  # The saved weights are a running mean over this share of the steps.


@dataclass(frozen=True)
class TrainingPlan:
    goal: str
    deals: int
    seed: int
    players: int = STANDARD.players
    partners: bool = False

    def __post_init__(self) -> None:
        if self.goal not in GOALS:
            raise ValueError(f"{self.goal!r:.40} is not a goal: they are {', '.join(GOALS)}")
        _ = self.rules  # Refuses a table that cannot be.

    @property
    def rules(self) -> Rules:
        return Rules(players=self.players, partners=self.partners)

    @property
    def batch(self) -> int:
        """Deals a step."""
        if self.goal == "corrector":
            return _SEARCHED_BATCH
        return _BATCH if self.deals < _LONG_RUN else _LONG_BATCH

    @property
    def steps(self) -> int:
        return -(-self.deals // self.batch)


@dataclass
class Run:
    plan: TrainingPlan
    weights: Weights
    average: Weights
    states: list[optimiser.OptimiserState]
    step: int = 0
    seconds: float = 0.0  # Of processor time.
    curve: list[dict[str, float]] = field(default_factory=list)

    @classmethod
    def begin(cls, plan: TrainingPlan, start: Weights, width: int = 1) -> "Run":
        """A run from `start`, with new networks for the parts that it lacks.

        The networks that the goal teaches are grown to `width` if they are narrower.
        """
        goal, rng = GOALS[plan.goal], np.random.default_rng(plan.seed)
        for part in BUILDS_ON.get(plan.goal, ()):
            if part not in start:
                raise ValueError(f"the goal {plan.goal} builds on a {part}: give one with --start")
        players, start = plan.players, start and files.resized(start, plan.players)
        weights = {
            part: corrector_from(start["policy"], players)
            if part == "corrector"
            else new_part(part, rng, players)
            for part in goal.parts
        } | _copy(start)
        weights |= {part: widened(part, weights[part], width, rng, players) for part in goal.parts}
        states = [optimiser.new_state(layer) for layer in _trained_layers(plan, weights)]
        return cls(plan, weights, _copy(weights), states)

    @classmethod
    def restore(cls, path: Path) -> "Run":
        arrays = files.read_archive(path)
        try:
            notes = json.loads(str(arrays["notes"]))
            run = cls.begin(TrainingPlan(**notes["plan"]), files.unflatten(arrays))
            if notes.get("batch") != run.plan.batch:
                raise ValueError(
                    f"{path} was trained in batches of another size: start a new run from the "
                    "weights.npz beside it, with --start"
                )
            run.average = files.unflatten(arrays, "average.")
            run.step, run.seconds, run.curve = notes["step"], notes["seconds"], notes["curve"]
            for index, state in enumerate(run.states):
                saved = {name: arrays[f"soap.{index}.{name}"] for name in state}
                # A layer that has gained inputs since the file's format starts its state afresh.
                if saved["mean"].shape == state["mean"].shape:
                    state.update(saved)
        except (KeyError, TypeError, json.JSONDecodeError) as error:
            raise ValueError(f"{path} is not a checkpoint of `hearts train`") from error
        return run

    def save(self, path: Path) -> None:
        notes = {
            "plan": written(self.plan, ("goal", "deals", "seed")),
            "step": self.step,
            "seconds": self.seconds,
        }
        notes |= {"batch": self.plan.batch, "curve": self.curve}
        arrays = files.flatten(self.weights) | files.flatten(self.average, "average.")
        for index, state in enumerate(self.states):
            arrays |= {f"soap.{index}.{name}": value for name, value in state.items()}
        files.write_archive(path, {"notes": json.dumps(notes), **arrays})

    def steps(self) -> Iterator[dict[str, float]]:
        """Train to the end of the plan, yielding each step's figures. Stop at any yield."""
        goal, layers = GOALS[self.plan.goal], _trained_layers(self.plan, self.weights)
        while self.step < self.plan.steps:
            began, progress = time.process_time(), self.step / self.plan.steps
            gradients, figures = self._gradients(progress)
            rate = np.interp(progress, (0, 1), goal.rates) * min(
                1, (self.step + 1) / _WARM_UP_STEPS
            )
            optimiser.descend(layers, gradients, self.states, self.step, float(rate), goal.decay)
            self.step += 1
            for mean, layer in zip(_trained_layers(self.plan, self.average), layers, strict=True):
                mean += (layer - mean) / max(1.0, _AVERAGED_SHARE * self.step)
            self.seconds += time.process_time() - began
            yield figures

    def _gradients(self, progress: float) -> tuple[Layers, dict[str, float]]:
        goal, rules = GOALS[self.plan.goal], self.plan.rules

        def share(index: int) -> tuple[Layers, dict[str, float]]:
            # A generator of its own, so that a resumed run repeats an unbroken one.
            rng = np.random.default_rng([self.plan.seed, self.step + 1, index])
            return goal.gradients(self.weights, rules, self.plan.batch // _THREADS, progress, rng)

        with ThreadPoolExecutor(_THREADS) as pool:
            gradients, figures = zip(*pool.map(share, range(_THREADS)), strict=True)
        sums = [np.sum(shares, axis=0) for shares in zip(*gradients, strict=True)]
        return sums, {name: fmean(each[name] for each in figures) for name in figures[0]}


def starting_weights(source: str | None, rules: Rules = STANDARD) -> Weights:
    """The weights in a file, or the shipped ones, or none."""
    if source is None:
        return {}
    return files.load(files.shipped_for(rules) if source.lower() == "shipped" else Path(source))


def _copy(weights: Weights) -> Weights:
    return {part: [layer.copy() for layer in layers] for part, layers in weights.items()}


def _trained_layers(plan: TrainingPlan, weights: Weights) -> Layers:
    return GOALS[plan.goal].trained_layers(weights)
