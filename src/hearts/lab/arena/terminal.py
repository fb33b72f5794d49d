"""A match in the terminal: the progress bar and the tables of results."""

import shlex
import time
from collections.abc import Sequence
from typing import Any, Final

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress
from rich.table import Table

from hearts.lab.arena.duplicate import LETTERS, Match
from hearts.lab.arena.results import Estimate, Results, luck_of, margin_of, payout_of
from hearts.lab.arena.runner import run_match

_HEADINGS: Final = ("Points a deal", "Win rate", "Moons", "Time a decision")


def run_with_progress(match: Match, jobs: int | None) -> Results:
    console = Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal
    ) as bar:
        task = bar.add_task(f"{match.unit}s", total=match.count)
        shown_at = 0.0

        def show(results: Results) -> None:
            nonlocal shown_at
            bar.advance(task)
            if time.monotonic() - shown_at > 1:
                shown_at = time.monotonic()
                bar.update(task, description=f"margin {_figure(results.margin)}")

        return run_match(match, jobs, show)


def print_results(results: Results, worst: int = 0) -> None:
    match, report = results.match, results.to_dict(worst)
    # Names come from the command line, so nothing in them is markup.
    console = Console(markup=False, emoji=False, highlight=False)
    share = f" of {match.count:,}" if results.stopped else ""
    seatings = f" in {match.seatings} seatings" if match.seatings > 2 else ""
    title = f"{report['played']:,}{share} duplicate {match.unit}s{seatings}, seed {match.seed}"
    if len(match.bots) > 2:
        _print_league(console, title, results, report)
    else:
        _print_pair(console, title, results, report)
    if match.subtract_luck:
        luck = _figure(results.estimate(luck_of, 0))
        console.print(f"Luck of {match.bots[0]}, already subtracted: {luck}", soft_wrap=True)
    for bot in report["bots"] if worst else ():
        _print_losses(console, match, bot)


def _print_pair(console: Console, title: str, results: Results, report: dict[str, Any]) -> None:
    table = _table(title, _HEADINGS)
    for bot in report["bots"]:
        table.add_row(bot["name"], *_cells(bot))
    console.print(table)
    name = results.match.bots[0]
    lines = [f"Margin of {name}: {_claim(results.margin, 'points a deal')}"]
    if results.match.whole_games:
        lines.append(f"Payout of {name}: {_claim(results.payout, 'stakes a game')}")
    console.print("\n".join(lines), soft_wrap=True)


def _print_league(console: Console, title: str, results: Results, report: dict[str, Any]) -> None:
    """The standings, best first, then each bot against each other."""
    match = results.match
    heading, figure = ("Payout", payout_of) if match.whole_games else ("Margin", margin_of)
    overall = {bot: results.estimate(figure, bot) for bot in range(len(match.bots))}
    ranked = sorted(overall, key=lambda bot: -overall[bot].mean)
    standings = _table(title, (heading, *_HEADINGS))
    pairs = _table(f"{heading} against each", [LETTERS[bot] for bot in ranked])
    for bot in ranked:
        name = f"{LETTERS[bot]} {match.bots[bot]}"
        standings.add_row(name, _figure(overall[bot]), *_cells(report["bots"][bot]))
        against = (
            "" if rival == bot else _figure(results.estimate(figure, bot, rival))
            for rival in ranked
        )
        pairs.add_row(name, *against)
    console.print(standings, pairs)


def _print_losses(console: Console, match: Match, bot: dict[str, Any]) -> None:
    lines = [f"{bot['name']} lost {'most by' if bot['worst'] else f'no {match.unit}'}"]
    for loss in bot["worst"]:
        line = f"  {match.unit} {loss['number']}: {loss['margin']:+.2f}"
        line += f" against {match.bots[loss['rival']]}"
        if loss["record"]:
            line += f"; hearts review {shlex.quote(loss['record'])} --seat {loss['seat']}"
        lines.append(line)
    console.print("\n".join(lines), soft_wrap=True)


def _table(title: str, headings: Sequence[str]) -> Table:
    table = Table(title=title, title_justify="left")
    table.add_column("Bot", overflow="fold")
    for heading in headings:
        table.add_column(heading, justify="right", overflow="fold")
    return table


def _cells(bot: dict[str, Any]) -> list[str]:
    return [
        f"{bot['points_a_deal']:.2f}",
        f"{bot['win_rate']:.1%}",
        str(bot["moons"]),
        f"{bot['ms_a_decision']:,.3f} ms {bot['clock']}",
    ]


def _figure(estimate: Estimate) -> str:
    error = "" if estimate.standard_error is None else f" ± {estimate.standard_error:.2f}"
    return f"{estimate.mean:+.2f}{error}"


def _claim(estimate: Estimate, unit: str) -> str:
    if estimate.interval_95 is None:
        return f"{_figure(estimate)} {unit}"
    low, high = estimate.interval_95
    return f"{_figure(estimate)} {unit} (95% interval {low:+.2f} to {high:+.2f})"
