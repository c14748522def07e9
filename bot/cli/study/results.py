"""`tutee study report` and `tutee study export`. They read the store, and never import Rasa."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot import spreadsheets
from bot.cli.options import ConfigOption, DataOption, StudyArgument
from bot.config import Config, load_config
from bot.errors import TuteeError
from bot.files import writing

if TYPE_CHECKING:
    from sqlite_utils import Database

    from bot.store.studies import Study

SimulatedOption = Annotated[
    bool, typer.Option("--simulated", help="Use the latest simulation, not people's data.")
]


def report(
    file: StudyArgument,
    out: Annotated[
        Path, typer.Option(metavar="REPORT.html", help="Its LaTeX tables go beside it, as .tex.")
    ],
    simulated: SimulatedOption = False,
    data: DataOption = None,
    config: ConfigOption = None,
) -> None:
    """Write a study's results as one HTML file, with its tables as LaTeX too."""
    from bot.activities.study.results import load
    from bot.activities.study.results.report import build

    out = out.expanduser()
    if out.suffix.lower() not in (".html", ".htm"):
        raise TuteeError(f"--out must name an HTML file, such as report.html, not {out}.")
    with _frozen(file, load_config(data, config), simulated) as (db, study, warnings):
        results = load(db, study)
    made, latex = build(results, warnings), out.with_suffix(".tex")
    # report.tex may well be the experimenter's own manuscript.
    if latex.is_file() and not latex.read_bytes().startswith(made.latex.encode().splitlines()[0]):
        raise TuteeError(f"{latex} was not written by Tutee. Move it, or choose another --out.")
    with writing(out):
        out.parent.mkdir(parents=True, exist_ok=True)
        out.write_text(made.html, "utf-8")
        latex.write_text(made.latex, "utf-8")
    players = "students" if results.design.is_lesson else "teachers"
    who = f"Simulated {players}" if simulated else "Participants"
    typer.echo(f"Wrote {out} and {latex}. {who} analysed: {len(results.analysed)}.")


def export(
    file: StudyArgument,
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder for the CSV files.")],
    simulated: SimulatedOption = False,
    payments: Annotated[
        Path | None,
        typer.Option(metavar="FILE.csv", help="Also list whom to pay, by id. Not inside DIR."),
    ] = None,
    data: DataOption = None,
    config: ConfigOption = None,
) -> None:
    """Write a study's data as pseudonymous CSV files, with a codebook."""
    from bot.activities.study.results import export as exporting
    from bot.activities.study.results import load

    out, payments = out.expanduser(), payments and payments.expanduser()
    if payments and payments.resolve().is_relative_to(out.resolve()):
        raise TuteeError(f"The payment list identifies people, so it must not go inside {out}.")
    if payments and payments.suffix.lower() != ".csv":
        raise TuteeError(f"--payments must name a CSV file, such as pay.csv, not {payments}.")
    with _frozen(file, load_config(data, config), simulated) as (db, study, _):
        results, owed = load(db, study), exporting.payments(db, study)
    with writing(out):
        exporting.write(results, out)
    typer.echo(f"Wrote the {'simulated ' * simulated}data and its codebook to {out}.")
    if payments:
        with writing(payments):
            payments.parent.mkdir(parents=True, exist_ok=True)
            with spreadsheets.create(payments) as listing:
                spreadsheets.write_rows(listing, owed)
        typer.echo(f"Wrote {payments}. It identifies people: do not share it with the data.")


@contextmanager
def _frozen(
    file: Path, settings: Config, simulated: bool
) -> Iterator[tuple["Database", "Study", list[str]]]:
    """The study that a file names, at one moment, and any warning that the file has changed."""
    from bot.activities.study.opening import design_of, find
    from bot.activities.study.reading import read_design
    from bot.store import Store, participants, studies

    design = read_design(file)
    with closing(Store(settings.database)) as store, store.snapshot() as db:
        hint = "For the results of its simulation, pass --simulated."
        piloted = not simulated and studies.named(db, design.name, "simulated")
        if piloted and not studies.named(db, design.name, "live"):
            raise TuteeError(f"The study {design.name} has not been opened to people. {hint}")
        study = find(db, design.name, "simulated" if simulated else "live")
        if piloted and not participants.of_study(db, study.id):
            typer.echo(f"Nobody has taken part in {design.name}. {hint}", err=True)
        warnings = []
        # A simulation sets its own number of teachers, and has no photos of its own.
        free = {"participants", *["gallery"] * design.own_photos} if simulated else set()
        if changed := [key for key in design.differences(design_of(study)) if key not in free]:
            warnings.append(
                f"{file.name} now differs from the frozen design, in: {', '.join(changed)}."
                " These results follow the frozen design."
            )
            typer.echo(warnings[0], err=True)
        yield db, study, warnings


ALL: list[Callable[..., None]] = [report, export]
