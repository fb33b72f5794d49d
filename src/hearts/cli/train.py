"""`hearts train`"""

from pathlib import Path
from typing import Annotated

import typer

from hearts.cli._errors import fail


def train(
    folder: Annotated[Path, typer.Argument(help="Where the run is kept.")],
    goal: Annotated[
        str,
        typer.Option(
            help="deal: play for points. game: also read the totals and play for the final place. "
            "totals: refine only how they are read. belief: guess the hidden cards and the rivals' "
            "styles. strangers: learn other kinds of player, to practise against. critic: "
            "judge positions for the search. corrector: learn from search what each card gains. "
            "holders: refine only the guess at the cards. rival: beat three of the shipped policy."
        ),
    ] = "deal",
    deals: Annotated[int, typer.Option(min=1, max=10**12, help="Deals to play.")] = 1_000_000,
    seed: Annotated[int, typer.Option(min=0, help="The same seed repeats the run.")] = 1,
    start: Annotated[
        str | None,
        typer.Option(help="A weights file to start from, or 'shipped'. By default, from nothing."),
    ] = None,
    width: Annotated[
        int,
        typer.Option(
            min=1, max=4, help="Grow the goal's networks to this many times their smallest width."
        ),
    ] = 1,
    players: Annotated[int, typer.Option(help="Train for a table of 3, 4 or 5.")] = 4,
    partners: Annotated[bool, typer.Option("--partners", help="Train for partners.")] = False,
) -> None:
    """Train the bots' networks by self-play. After a stop, the same command goes on."""
    from rich.progress import MofNCompleteColumn, Progress, TextColumn

    from hearts.lab.training.folder import open_run, train_to_end
    from hearts.lab.training.run import TrainingPlan, starting_weights

    try:
        plan = TrainingPlan(goal.strip().lower(), deals, seed, players, partners)
        run = open_run(folder, plan, starting_weights(start, plan.rules), width)
        columns = (*Progress.get_default_columns(), MofNCompleteColumn())
        with Progress(*columns, TextColumn("{task.fields[note]}")) as progress:
            total, done = run.plan.steps * run.plan.batch, run.step * run.plan.batch
            bar = progress.add_task("Deals", total=total, completed=done, note="")
            for point in train_to_end(folder, run):
                shown = [name for name in ("margin", "error") if name in point]
                note = " ".join(f"{name} {point[name]:.2f}" for name in shown)
                progress.update(bar, advance=run.plan.batch, note=note)
    except (ValueError, OSError) as error:
        fail(str(error))
    except KeyboardInterrupt:
        fail("stopped. The same command goes on from the last checkpoint.")
    typer.echo(f"Weights: {folder / 'weights.npz'}\nLearning curve: {folder / 'curve.svg'}")
