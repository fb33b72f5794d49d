"""A review in the terminal, in English."""

from collections.abc import Callable
from typing import Any, Final

from rich.console import Console
from rich.progress import Progress
from rich.table import Table

from hearts.coach.review import ReviewJson, review_game
from hearts.engine.record import Record

_VERDICTS: Final = {
    "forced": ("forced", "dim"),
    "best": ("best", "green"),
    "fine": ("fine", ""),
    "best_for_game": ("best for the game", "green"),
    "mistake": ("mistake", "bold red"),
}


def review_with_progress(record: Record, seat: int) -> ReviewJson:
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("Reviewing", total=len(record.game.scores))
        return review_game(record, seat, lambda _: bar.advance(task))


def print_review(review: ReviewJson, word: Callable[[Any], str] | None = None) -> None:
    """`word` puts an explanation into words."""
    console = Console(markup=False, highlight=False)
    for deal in review["deals"]:
        console.print(_table(deal))
        average = f"The table's average was {deal['average']:.1f}."
        console.print(f"{average} {_skill_and_luck(deal)}", end="\n\n")
    if len(review["deals"]) > 1:
        console.print(f"The whole game. {_skill_and_luck(review)}", style="bold")
    if not review["costliest"]:
        console.print("No decision cost any points.")
        return
    console.print("Points given away count the final places, and leave out what may be noise.")
    console.print("Costliest decisions", style="bold")
    for decision in review["costliest"]:
        place = f"trick {decision['trick']}" if decision["trick"] else "the pass"
        played, best = " ".join(decision["cards"]), " ".join(decision["best"])
        verdict = "a mistake" if decision["verdict"] == "mistake" else "not clearly a mistake"
        console.print(
            f"Deal {decision['deal']}, {place}: {played} instead of {best} "
            f"cost {_cost(decision)} points, {verdict}"
        )
        if word and "why" in decision:
            console.print(f"  {word(decision['why'])}")


def _skill_and_luck(review: ReviewJson) -> str:
    given, luck = review["given_away"], review["luck"]
    effect = "cost" if luck > 0 else "saved"
    return f"Points given away: {given:.1f}. Luck {effect} {abs(luck):.1f}."


def _table(deal: ReviewJson) -> Table:
    title = f"Deal {deal['deal']}: seat {deal['seat']} scored {deal['points']}"
    table = Table(title=title, title_justify="left")
    for heading in ("Trick", "Played", "Expected", "Cost", "Verdict", "Others, expected"):
        is_number = heading in ("Trick", "Expected", "Cost")
        table.add_column(heading, justify="right" if is_number else "left")
    for decision in deal["decisions"]:
        verdict, style = _VERDICTS[decision["verdict"]]
        if decision["best_for_game"] not in (None, decision["cards"]):
            verdict += f"; for the game, {' '.join(decision['best_for_game'])}"
        others = (
            f"{' '.join(choice['cards'])}:{choice['expected']:.1f}"
            for choice in decision["choices"]
            if choice["cards"] != decision["cards"]
        )
        table.add_row(
            str(decision["trick"] or "pass"),
            " ".join(decision["cards"]),
            f"{decision['expected']:.1f}",
            _cost(decision) if decision["cost"] else "",
            verdict,
            ("\n" if decision["trick"] == 0 else " ").join(others),
            style=style,
        )
    return table


def _cost(decision: ReviewJson) -> str:
    return f"{decision['cost']:.1f} ± {decision['noise']:.1f}"
