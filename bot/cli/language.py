"""`tutee nlu`: the language model on its own, and retraining it."""

import io
import json
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.options import ConfigOption, DataOption
from bot.cli.progress import progress_bar
from bot.config import Config, load_config
from bot.errors import TuteeError
from bot.messages import MAX_TEXT, printable

if TYPE_CHECKING:
    from bot.store import Store
    from nlu.checks import Case, Comparison

app = typer.Typer(help="Work with the language model.", no_args_is_help=True)

EvenIfWorse = Annotated[
    bool, typer.Option("--even-if-worse", help="Although it gets fewer test sentences right.")
]


@app.command()
def parse(data: DataOption = None, config: ConfigOption = None) -> None:
    """Read one sentence a line, and write what each means as a JSON object."""
    settings = load_config(data, config)

    from bot.languages import Languages
    from bot.models import load_language
    from bot.store import Store
    from nlu.language import as_routine

    language = load_language(settings)
    if settings.database.exists():
        with closing(Store(settings.database)) as store:
            language = Languages(store, language).current()
    for line in io.TextIOWrapper(sys.stdin.buffer, "utf-8-sig", "replace"):
        reading = language.read(line.strip()[:MAX_TEXT])
        if reading.effort != "none":
            reading = as_routine(reading)
        # Slashes before the text, and what is past the longest message, are not read.
        skipped = len(line.strip()[:MAX_TEXT].split()) - len(reading.text.split())
        tags = ["MISC"] * skipped + list(reading.tags)
        parsed = {
            "intent": reading.intent,
            "confidence": round(reading.confidence, 4),
            "names": reading.names,
            "teaching": reading.effort == "teaching",
            "tags": tags + ["MISC"] * (len(line.split()) - len(tags)),
        }
        print(json.dumps(parsed), flush=True)


@app.command()
def train(
    and_promote: Annotated[
        bool, typer.Option("--promote", help="Promote it too, unless it is worse.")
    ] = False,
    even_if_worse: EvenIfWorse = False,
    data: DataOption = None,
    config: ConfigOption = None,
) -> None:
    """Train a model on the admins' examples, even while serving, and show what changed."""
    from bot.admin.language import choosing
    from bot.store import versions

    settings = load_config(data, config)
    with _opened(settings) as (store, recipe):
        _finish_training(settings, store)
        with store.transaction() as db:
            number = choosing.request(db, settings)
            _audit(store, "trained", "a language model")
        _finish_training(settings, store)
        version = versions.get(store.db, number)
        if version is None:
            raise TuteeError("Someone took sentences back meanwhile. See `tutee nlu models`.")
        if version.state == "failed":
            raise TuteeError(printable(version.note))
        _show(store, recipe, number)
        if and_promote:
            _promote(store, recipe, number, even_if_worse)
        else:
            typer.echo(f"\nNothing changes until you run `tutee nlu promote {number}`.")


@app.command()
def models(
    number: Annotated[
        int | None, typer.Argument(metavar="[MODEL]", help="Show this one beside the current one.")
    ] = None,
    data: DataOption = None,
    config: ConfigOption = None,
) -> None:
    """List the retrained models, and say which one is serving."""
    from bot.admin.language import choosing
    from bot.store import versions

    with _opened(load_config(data, config)) as (store, recipe), store.snapshot() as db:
        if number is not None:
            _show(store, recipe, number)
            return
        current = versions.serving(db, recipe)
        typer.echo(f"Serving: {choosing.title(current)}")
        for version in versions.every(db):
            status = choosing.status(version, current, recipe)
            made = time.strftime("%Y-%m-%d %H:%M", time.localtime(version.at))
            line = f"{version.id:>4}  {status:<8}  {made}  examples: {version.examples:,}"
            if status in ("ready", "serving"):
                fixed = choosing.on_fixed(db, version, None)
                line += f"  test sentences right: {fixed.after:,} (shipped: {fixed.before:,})"
            typer.echo(printable(f"{line}  {version.note}".rstrip()))


@app.command()
def promote(
    number: Annotated[int, typer.Argument(metavar="MODEL", help="See `tutee nlu models`.")],
    even_if_worse: EvenIfWorse = False,
    data: DataOption = None,
    config: ConfigOption = None,
) -> None:
    """Make a model the one that serves. A running server takes it up at once."""
    with _opened(load_config(data, config)) as (store, recipe):
        _promote(store, recipe, number, even_if_worse)


@app.command()
def rollback(data: DataOption = None, config: ConfigOption = None) -> None:
    """Go back to the model that served before the last promotion."""
    from bot.admin.language import choosing

    with _opened(load_config(data, config)) as (store, recipe), store.transaction() as db:
        now = choosing.roll_back(db, recipe)
        _audit(store, "rolled back", "the language model")
    typer.echo(f"Rolled back to {choosing.title(now)}.")


def refit(settings: Config, store: "Store") -> None:
    """After an erasure, train the models that take the place of those that it deleted."""
    from bot.store import versions

    # A training that was killed leaves its files, which the next trainer deletes.
    if versions.unfinished(store.db) or settings.training.exists():
        typer.echo("Training the language model again, without their sentences.", err=True)
        _finish_training(settings, store)


@contextmanager
def _opened(settings: Config) -> Iterator[tuple["Store", str]]:
    """The store, and the recipe of the models that this installation can serve."""
    from bot.models import language_archive
    from bot.store import Store, erasure
    from nlu.retraining import recipe

    with closing(Store(settings.database)) as store:
        with store.transaction() as db:
            erasure.catch_up(db)
        yield store, recipe(language_archive(settings))


def _finish_training(settings: Config, store: "Store") -> None:
    """Train what is waiting, or follow the server that does."""
    from bot.admin.language.trainer import Trainer
    from bot.models import language_archive
    from bot.store import versions

    trainer = Trainer(settings, store, language_archive(settings))
    with progress_bar("Training") as advance:
        while not trainer.work(lambda share, _: advance(round(100 * share), 100)):
            if not (waiting := versions.unfinished(store.db)):
                break
            advance(round(100 * waiting[0].progress), 100)
            time.sleep(0.5)


def _promote(store: "Store", recipe: str, number: int, even_if_worse: bool) -> None:
    from bot.admin.language import choosing

    with store.transaction() as db:
        choosing.promote(db, recipe, number, even_if_worse)
        _audit(store, "promoted", f"model {number}" + (", even if worse" if even_if_worse else ""))
    typer.echo(f"Model {number} is serving now.")


def _audit(store: "Store", action: str, subject: str) -> None:
    from bot.admin import audit

    audit.record(store.db, None, action, subject)


def _show(store: "Store", recipe: str, number: int) -> None:
    from bot.admin.language import choosing
    from bot.store import versions

    db, version = store.db, versions.get(store.db, number)
    if version is None or version.recipe != recipe:
        raise TuteeError(f"There is no model {number} that could serve. See `tutee nlu models`.")
    rival = choosing.rival(db, version, recipe)
    fixed = choosing.on_fixed(db, version, rival)
    verdict = "worse than" if fixed.is_worse else "no worse than"
    typer.echo(f"Model {number} is {verdict} {choosing.title(rival)}.")
    _compare("Test sentences, never trained on", fixed)
    _compare("Your examples, trained on", choosing.on_examples(db, version))


def _compare(title: str, comparison: "Comparison") -> None:
    def meaning(case: "Case") -> str:
        return f"{case.intent} ({', '.join(case.names)})" if case.names else case.intent

    scores = f"{comparison.before:,} right before, {comparison.after:,} now"
    typer.echo(f"\n{title}: {scores}, of {len(comparison.rows):,}")
    for row in comparison.changed:
        change = f"{row.truth.text}: {meaning(row.before)} -> {meaning(row.after)}"
        typer.echo(printable(f"  {'-~+'[row.gain + 1]} {change}"))
