"""Opening, previewing, watching and closing a study."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.options import ConfigOption, DataOption, StudyArgument
from bot.cli.progress import note, progress_bar
from bot.cli.study import owning
from bot.cli.study.owning import OwnerOption
from bot.config import Config, load_config
from bot.errors import TuteeError
from bot.messages import printable

if TYPE_CHECKING:
    from bot.activities.study.design import Design
    from bot.store import Store
    from bot.store.participants import Participant
    from bot.store.studies import Study

Who = Annotated[
    str, typer.Argument(metavar="WHO", help="Their pseudonym, or the recruiter's id for them.")
]


def open(
    file: StudyArgument,
    owner: OwnerOption = None,
    data: DataOption = None,
    config: ConfigOption = None,
) -> None:
    """Freeze the design, gallery and models, and print the links. Also reopens a study."""
    from bot.activities.study import checking, learned, links, opening
    from bot.store import studies

    with _at(file, data, config) as (settings, store, design):
        owner = owning.checked(settings, owner)
        study = studies.named(store.db, design.name, "live")
        if study is None:
            design = checking.read_runnable(settings, file)
            with progress_bar("Freezing the gallery") as progress:
                study = opening.freeze(store, settings, design, "live", progress, file.parent)
        elif changed := design.differences(opening.design_of(study)):
            raise TuteeError(
                f"The study {design.name} was opened with another design, which is frozen. Undo the"
                f" changes to {', '.join(changed)} in {file}, or give it a new name to open it as a"
                " study of its own."
            )
        frozen = studies.policies(store.db, study.id)
        for warning in learned.about_changes(design, file.parent, frozen):
            note(f"Warning: {warning}")
        with store.transaction() as db:
            studies.set_closed(db, study.id, False)
        if study.closed_at:
            note(f"{study.name} was closed, and now takes participants again.")
        if owner:
            owning.give(store, study.name, owner)
        link, parameter = links.participant_link(settings, study), design.recruiting.id_parameter
        typer.echo(f"Browser: {link}\n  A recruiter adds each person's id: {link}?{parameter}=ID")
        _print_telegram(store, study.code)
        typer.echo(f"Live page, in the console: {links.live_link(settings, study)}")
        note("The links work while `tutee serve` runs.")


def preview(
    file: StudyArgument,
    arm: Annotated[str | None, typer.Option(metavar="NAME", help="Only this arm's link.")] = None,
    owner: OwnerOption = None,
    data: DataOption = None,
    config: ConfigOption = None,
) -> None:
    """Print links for trying the study as its file is now, whole or one arm, without counting."""
    from urllib.parse import urlencode

    from bot.activities.study import checking, links, opening
    from bot.store import Store

    settings = load_config(data, config)
    design = checking.read_runnable(settings, file)
    with closing(Store(settings.database)) as store:
        owner = owning.checked(settings, owner)
        names = [each.name for each in design.arms]
        if arm is not None and arm not in names:
            raise TuteeError(f"There is no arm {arm!r}. Choose from {', '.join(names)}.")
        with progress_bar("Freezing the gallery") as progress:
            study = opening.freeze(store, settings, design, "preview", progress, file.parent)
        if owner:
            owning.give(store, study.name, owner)
        link = links.participant_link(settings, study)
        if arm is None:
            typer.echo(f"The whole study: {link}")
            _print_telegram(store, study.code, "  ")
        for number, name in enumerate(names, 1):
            if arm in (None, name):
                typer.echo(f"Only {printable(name)}: {link}?{urlencode({'arm': name})}")
                _print_telegram(store, f"{study.code}-{number}", "  ")
        note("The links work while `tutee serve` runs, until the next preview.")


def close(file: StudyArgument, data: DataOption = None, config: ConfigOption = None) -> None:
    """Take no new participants. Those who are under way can finish."""
    from bot.store import studies

    with _opened(file, data, config) as (_, store, study), store.transaction() as db:
        studies.set_closed(db, study.id, True)
    typer.echo(f"Closed {study.name}. `tutee study open` opens it again.")


def status(file: StudyArgument, data: DataOption = None, config: ConfigOption = None) -> None:
    """Print how many have finished or dropped out in each arm, and where each participant is."""
    from bot.activities.study import monitoring

    with _opened(file, data, config) as (_, store, study), store.snapshot() as db:
        now = monitoring.snapshot(db, study)
    state = "closed" if now.closed else "open"
    lines = [
        f"{now.name}: {state}, {now.places_left} of {now.places} places"
        f" left. {now.completed} completed, {now.active} under way, {now.timed_out} timed out,"
        f" {now.declined} declined, {now.withdrew} withdrew."
    ]
    for arm in now.arms:
        counts = f"{arm.began} began, {arm.completed} completed, {arm.dropped_out} dropped out"
        lines.append(f"{arm.name}: {counts}")
    for row in now.participants:
        notes = [f"failed {check}" for check in row.failed_checks]
        notes += [f"excluded: {row.excluded}"] if row.excluded else []
        lines.append(
            "  ".join(filter(None, [row.pseudonym, row.status, row.stage, row.arm, *notes]))
        )
    typer.echo(printable("\n".join(lines)))


def exclude(
    file: StudyArgument,
    who: Who,
    reason: Annotated[str | None, typer.Option(help="Why. The report gives it.")] = None,
    undo: Annotated[bool, typer.Option("--undo", help="Take them back.")] = False,
    data: DataOption = None,
    config: ConfigOption = None,
) -> None:
    """Leave a participant out of the results, and free their place."""
    from bot.activities.study import enrolment

    reason = (reason or "").strip() or None
    if bool(reason) == undo:
        raise TuteeError("Give either --reason with why they are excluded, or --undo.")
    with _opened(file, data, config) as (_, store, study), store.transaction() as db:
        participant = _find(store, study, who)
        enrolment.exclude(db, participant, reason)
    typer.echo(f"{'Took back' if undo else 'Excluded'} {participant.pseudonym}.")


def link(
    file: StudyArgument, who: Who, data: DataOption = None, config: ConfigOption = None
) -> None:
    """Print one participant's own link, for when they must go on in another browser."""
    from bot.activities.study import links

    with _opened(file, data, config) as (settings, store, study):
        participant = _find(store, study, who)
        if participant.channel != "web":
            raise TuteeError(f"{participant.pseudonym} is on Telegram, and resumes there.")
        typer.echo(links.personal_link(settings, study, participant))


def withdraw(
    file: StudyArgument,
    who: Who,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
    data: DataOption = None,
    config: ConfigOption = None,
) -> None:
    """Delete a participant's data at their request. Only a count stays."""
    from bot.cli.operating import erase_and_wipe

    with _opened(file, data, config) as (settings, store, study):
        participant = _find(store, study, who)
        if not yes:
            typer.confirm(f"Delete all data of {participant.pseudonym}, for good?", abort=True)
        erase_and_wipe(settings, store, participant.address.channel, participant.token)
    typer.echo(f"Withdrew {participant.pseudonym}. Make any reports and exports again.")


@contextmanager
def _at(
    file: Path, data: Path | None, config: Path | None
) -> Iterator[tuple[Config, "Store", "Design"]]:
    from bot.activities.study.reading import read_design
    from bot.store import Store

    settings, design = load_config(data, config), read_design(file)
    with closing(Store(settings.database)) as store:
        yield settings, store, design


@contextmanager
def _opened(
    file: Path, data: Path | None, config: Path | None
) -> Iterator[tuple[Config, "Store", "Study"]]:
    from bot.activities.study import opening

    with _at(file, data, config) as (settings, store, design):
        yield settings, store, opening.find(store.db, design.name, "live")


def _find(store: "Store", study: "Study", who: str) -> "Participant":
    from bot.store import participants

    for participant in participants.of_study(store.db, study.id):
        if who.strip() in (participant.pseudonym, participant.outside_id):
            return participant
    raise TuteeError(f"Nobody in {study.name} has the pseudonym or id {who!r}.")


def _print_telegram(store: "Store", code: str, indent: str = "") -> None:
    from bot.store import collections

    if bot := collections.bot_link(store.db):
        typer.echo(f"{indent}Telegram: {bot}?start={code}")
    elif not indent:
        typer.echo(f"Telegram: your bot's link, followed by ?start={code}")


ALL: list[Callable[..., None]] = [preview, open, status, exclude, link, withdraw, close]
