"""A match in the terminal: the progress bar and the table of results."""

import time

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress
from rich.table import Table

from hearts.lab.arena.duplicate import Match
from hearts.lab.arena.results import Estimate, Results
from hearts.lab.arena.runner import run_match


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


def print_results(results: Results) -> None:
    match, report = results.match, results.to_dict()
    # Names come from the command line, so nothing in them is markup.
    console = Console(markup=False, emoji=False, highlight=False)
    share = f" of {match.count:,}" if results.stopped else ""
    title = f"{report['played']:,}{share} duplicate {match.unit}s, seed {match.seed}"
    table = Table(title=title, title_justify="left")
    table.add_column("Bot", overflow="fold")
    for heading in ("Points a deal", "Win rate", "Moons", "Time a decision"):
        table.add_column(heading, justify="right")
    for bot in report["bots"]:
        table.add_row(
            bot["name"],
            f"{bot['points_a_deal']:.2f}",
            f"{bot['win_rate']:.1%}",
            str(bot["moons"]),
            f"{bot['ms_a_decision']:,.3f} ms {bot['clock']}",
        )
    console.print(table)
    lines = [f"Margin of {match.bots[0]}: {_claim(results.margin, 'points a deal')}"]
    if match.whole_games:
        lines.append(f"Payout of {match.bots[0]}: {_claim(results.payout, 'stakes a game')}")
    console.print("\n".join(lines), soft_wrap=True)


def _figure(estimate: Estimate) -> str:
    error = "" if estimate.standard_error is None else f" ± {estimate.standard_error:.2f}"
    return f"{estimate.mean:+.2f}{error}"


def _claim(estimate: Estimate, unit: str) -> str:
    if estimate.interval_95 is None:
        return f"{_figure(estimate)} {unit}"
    low, high = estimate.interval_95
    return f"{_figure(estimate)} {unit} (95% interval {low:+.2f} to {high:+.2f})"
