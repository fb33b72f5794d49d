"""A run's folder: `checkpoint.npz`, `weights.npz`, and the learning curve as CSV and SVG."""

import csv
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import fmean

import numpy as np

from hearts.bots import weights as files
from hearts.bots.threads import one_blas_thread
from hearts.bots.weights import Weights
from hearts.engine.rules import STANDARD
from hearts.kernel.random_deals import shuffled
from hearts.lab.training.deals import set_totals
from hearts.lab.training.evaluation import margins
from hearts.lab.training.goals import GOALS
from hearts.lab.training.run import Run, TrainingPlan

_MOST_STEPS_A_POINT = 400
_FEWEST_POINTS = 20
_MOST_TEST_DEALS = 2000
_CURVE_TITLES = {
    "belief": "Cross-entropy, nats a card",
    "holders": "Cross-entropy, nats a card",
    "strangers": "Error of a price, points",
    "critic": "Error of a judgement, points",
    "corrector": "Error of a card's value, points",
}
_LEFT, _RIGHT, _TOP, _BOTTOM = 70, 600, 40, 280  # The edges of the chart's plot.


def open_run(folder: Path, plan: TrainingPlan, start: Weights, width: int = 1) -> Run:
    """The folder's run if it has one, which must be of the same plan; otherwise a new run."""
    checkpoint = folder / "checkpoint.npz"
    if checkpoint.exists():
        run = Run.restore(checkpoint)
        if run.plan != plan:
            raise ValueError(
                f"{folder} holds a run with --goal {run.plan.goal} --deals {run.plan.deals} "
                f"--seed {run.plan.seed}{_table_options(run.plan)}: give those to go on with it, "
                "or name another folder"
            )
        return run
    if (folder / "weights.npz").exists():
        raise ValueError(
            f"{folder} holds weights that a new run would replace: name another folder"
        )
    run = Run.begin(plan, start, width)
    folder.mkdir(parents=True, exist_ok=True)
    run.save(checkpoint)
    return run


def _table_options(plan: TrainingPlan) -> str:
    return " --partners" * plan.partners + f" --players {plan.players}" * (
        plan.players != STANDARD.players
    )


def train_to_end(folder: Path, run: Run) -> Iterator[dict[str, float]]:
    """Train to the end, saving now and then. After each step, yield the curve's latest point."""
    every = min(_MOST_STEPS_A_POINT, -(-run.plan.steps // _FEWEST_POINTS))
    batch = run.plan.batch
    recent: list[dict[str, float]] = []
    with one_blas_thread:
        for figures in run.steps():
            recent.append(figures)
            if run.step % every == 0 or run.step == run.plan.steps:
                point = {name: fmean(step[name] for step in recent) for name in figures}
                if "policy" in GOALS[run.plan.goal].parts:
                    point["margin"] = _margin(run, min(_MOST_TEST_DEALS, every * batch // 4))
                run.curve.append({"deals": run.step * batch, "seconds": run.seconds, **point})
                recent.clear()
                _write_files(folder, run)
            yield run.curve[-1] if run.curve else {}


def _margin(run: Run, size: int) -> float:
    """Points a deal over the shipped policy, always on the same deals."""
    ours, theirs = files.scorer(run.average["policy"]), files.network("policy", run.plan.rules)
    deals = shuffled(size, rng := np.random.default_rng(0), run.plan.rules)
    if run.plan.goal == "totals":
        set_totals(deals, rng)
    return float(margins(ours, theirs, deals).mean())


def _write_files(folder: Path, run: Run) -> None:
    files.save(folder / "weights.npz", run.average)
    with (folder / "curve.csv").open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(run.curve[0]))
        writer.writeheader()
        writer.writerows({key: round(value, 4) for key, value in row.items()} for row in run.curve)
    shown = "margin" if "margin" in run.curve[0] else "error"
    title = _CURVE_TITLES.get(run.plan.goal, "Points a deal over the shipped policy")
    points = [(row["deals"], row[shown]) for row in run.curve]
    (folder / "curve.svg").write_text(_line_chart(points, title), encoding="utf-8")
    run.save(folder / "checkpoint.npz")  # Last, so that a finished run has all its files.


def _line_chart(points: Sequence[tuple[float, float]], title: str) -> str:
    """An SVG document that plots values against the deals played."""
    deals, values = np.array(points).T
    low, high = values.min() - 0.01, values.max() + 0.01
    xs = np.interp(deals, (0, deals.max()), (_LEFT, _RIGHT))
    ys = np.interp(values, (low, high), (_BOTTOM, _TOP))
    marks = []
    for share in np.linspace(0, 1, 5):
        x, y = _LEFT + share * (_RIGHT - _LEFT), _BOTTOM + share * (_TOP - _BOTTOM)
        marks += [
            f'<path d="M{_LEFT} {y}H{_RIGHT}" stroke="#ddd"/>',
            f'<text x="{_LEFT - 30}" y="{y + 4}">{low + share * (high - low):.2f}</text>',
            f'<text x="{x}" y="{_BOTTOM + 20}">{share * deals.max():,.0f}</text>',
        ]
    line = " ".join(f"{x:.1f},{y:.1f}" for x, y in np.column_stack((xs, ys)))
    return "\n".join(
        [
            '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 640 320" role="img"'
            ' font-family="sans-serif" font-size="12" text-anchor="middle">',
            f"<title>{title}</title>",
            '<rect width="640" height="320" fill="#fff"/>',
            f'<text x="335" y="22" font-size="14">{title}, by deals played</text>',
            *marks,
            f'<polyline points="{line}" fill="none" stroke="#b3202c" stroke-width="2"/>',
            "</svg>\n",
        ]
    )
