"""The progress bar of a long command, on stderr."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

# Told the step, how much of it is done, and of how much.
Show = Callable[[str, float, float], None]


@contextmanager
def progress_bar(*, counting: bool = False, elsewhere: Show = lambda *_: None) -> Iterator[Show]:
    """It ends in a percentage, or if `counting` in 3/40. Only a terminal is shown it; otherwise `elsewhere` is told."""
    from rich.console import Console

    console = Console(stderr=True)
    if not console.is_terminal:
        yield elsewhere
        return
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TaskProgressColumn, TextColumn

    figure = MofNCompleteColumn() if counting else TaskProgressColumn()
    with Progress(
        TextColumn("{task.description}", markup=False), BarColumn(), figure, console=console, transient=True
    ) as bar:
        task = bar.add_task("", visible=False)
        yield lambda step, done, total: bar.update(task, description=step, completed=done, total=total, visible=True)
