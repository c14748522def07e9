"""`tutee policy compare`. It needs neither Rasa nor the database."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.options import ConfigOption, DataOption, PresetOption
from bot.cli.policy.options import LabelColumnOption, TextColumnOption
from bot.cli.progress import note, progress_bar
from bot.cli.startup import load_with_preset
from bot.config import is_policy_file
from bot.errors import TuteeError
from bot.files import check_writable

POLICIES = ["random", "entropy", "diversity", "herding", "imitation"]

DataArgument = Annotated[
    Path,
    typer.Argument(
        metavar="DATA", help="A folder with a folder of photos for each class, or a CSV of texts."
    ),
]


def _share(given: str) -> float:
    try:
        share = float(given[:-1]) / 100 if given.endswith("%") else float(given)
    except ValueError:
        share = -1
    if not 0 <= share <= 1:
        raise typer.BadParameter(f"{given} is not a share from 0 to 1, such as 0.2 or 20%.")
    return share


def _count(help: str, most: int, least: int = 1) -> typer.models.OptionInfo:
    return typer.Option(metavar="N", min=least, max=most, help=help)


def compare(
    source: DataArgument,
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder for tables and plots.")],
    policies: Annotated[
        list[str] | None,
        typer.Option(
            "--policies",
            "--policy",
            metavar="LIST",
            help="Names or trained policies' files, with commas between. Unless some are named: "
            f"{', '.join(POLICIES)}.",
        ),
    ] = None,
    seeds: Annotated[int, _count("How many random splits to run.", 1_000)] = 20,
    budget: Annotated[
        int | None, _count("Labels a run. Default: 5 a class, from 50 to 250.", 1_000)
    ] = None,
    mistakes: Annotated[
        float | None,
        typer.Option(metavar="SHARE", parser=_share, help="How often the teacher is wrong."),
    ] = None,
    target: Annotated[
        float | None,
        typer.Option(
            metavar="SHARE", parser=_share, help="The accuracy to reach. Default: random's last."
        ),
    ] = None,
    pool: Annotated[
        int | None, _count("Items to choose from. Default: 4 a label, and 500 or more.", 5_000)
    ] = None,
    items: Annotated[int, _count("Larger data is sampled down to this.", 20_000, 4)] = 5_000,
    workers: Annotated[int | None, _count("Local processes. Default: one a core.", 256)] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask scheduler's cluster.")
    ] = None,
    text_column: TextColumnOption = None,
    label_column: LabelColumnOption = None,
    preset: PresetOption = None,
    data: DataOption = None,
    config: ConfigOption = None,
) -> None:
    """Compare asking policies on labelled photos or texts. Run it again to resume."""
    from bot.asking_policies import resolve_policy
    from bot.policy_lab.reading import read_dataset
    from bot.policy_lab.runs import Plan, backend, run_all
    from bot.policy_lab.shelf import Shelf
    from media import readable

    settings = load_with_preset(data, config, preset)
    chosen = {readable(name): resolve_policy(name) for name in _names(policies or [])}
    source, out = source.expanduser(), out.expanduser()
    _check_apart(source, out)
    if workers and scheduler is not None:
        raise TuteeError("--workers counts local processes, so it does not go with --scheduler.")
    if target == 0:
        raise TuteeError("--target must be above 0, such as 0.9 or 90%.")
    check_writable(out)

    # The cluster comes first, so that a wrong address shows before the wait for the vectors.
    with _resumable(), backend(scheduler):
        with progress_bar("Encoding") as progress:
            columns = (text_column, label_column)
            found = read_dataset(source, settings, columns, items, progress, note)
        plan = Plan(found.vectors, found.labels, found.preset, seeds, mistakes or 0.0, budget, pool)
        trial = plan.trial(0)
        if budget and budget > len(trial.pool):
            note(f"The pool has only {len(trial.pool)} items, so that is the budget.")
        with progress_bar("Running") as progress:
            curves = run_all(plan, chosen, Shelf(out / ".runs"), workers or -1, progress, note)

    from bot.policy_lab.report import Report

    title = (
        f"{readable(source.resolve().name)}: {len(found.labels):,} {found.kind} in "
        f"{len(found.classes)} classes{f', {found.preset} preset' if found.preset else ''}; "
        f"a pool of {len(trial.pool):,} and a test of {len(trial.test)}."
    )
    report = Report(title, plan.marks, curves, plan.mistakes, target)
    typer.echo(report.table())
    if target is None and plan.marks[-1] == len(trial.pool):
        note(
            "Every policy ends by labelling the whole pool, so they all need most of it to reach"
            " that accuracy. Compare their areas, or give a lower --target."
        )
    report.write(out)
    note(f"Wrote summary.csv, curves.csv, curves.png and curves.svg to {out}.")


@contextmanager
def _resumable() -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        note("Interrupted. What was finished is kept: run the same command again to resume.")
        raise


def _names(given: list[str]) -> list[str]:
    names = []
    for each in given:
        # A file's own name may hold a comma.
        whole = is_policy_file(each) and Path(each).is_file()
        names += [each] if whole else [name.strip() for name in each.split(",") if name.strip()]
    names = [name if is_policy_file(name) else name.lower() for name in names]
    return POLICIES + names if all(map(is_policy_file, names)) else names


def _check_apart(source: Path, out: Path) -> None:
    if out.exists() and not out.is_dir():
        raise TuteeError(f"--out must name a folder, and {out} is a file.")
    if out.resolve().is_relative_to(source.resolve()):
        raise TuteeError(
            f"Choose an --out outside {source.resolve()}, where plots would pass for photos."
        )
    if source.resolve() in (out.resolve() / "summary.csv", out.resolve() / "curves.csv"):
        raise TuteeError(f"The results would overwrite {source}. Choose another --out.")
