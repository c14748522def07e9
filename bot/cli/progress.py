"""What a command says on standard error: notes, and on a terminal a progress bar."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import typer

from bot.messages import printable


def note(message: str) -> None:
    typer.echo(printable(message), err=True)


@contextmanager
def progress_bar(label: str, hidden: bool = False) -> Iterator[Callable[[int, int], None]]:
    """Gives a function to call with how many are done, and of how many."""
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    console = Console(stderr=True)
    with Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=console,
        transient=True,
        # Otherwise results would follow the bar to standard error.
        redirect_stdout=False,
        disable=hidden or not console.is_terminal,
    ) as bar:
        task = bar.add_task(label, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
