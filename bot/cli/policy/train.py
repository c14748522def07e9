"""`tutee policy train`: learn an asking policy from an experimenter's labelled data."""

import itertools
import os
import re
import shlex
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from bot.cli.options import ConfigOption, DataOption, PresetOption
from bot.cli.policy.options import LabelColumnOption, TextColumnOption
from bot.cli.progress import note, progress_bar
from bot.cli.startup import load_with_preset
from bot.config import POLICY_SUFFIX, Config, is_policy_file
from bot.errors import TuteeError
from bot.files import check_writable, new_file, writing
from bot.messages import printable

if TYPE_CHECKING:
    from policies.imitation.problems import Labelled
    from policies.imitation.settings import Settings

#: Episodes times candidates. Every candidate of every step stays in memory until the end.
MOST_WORK = 100_000
#: With fewer items in all, every episode is much the same problem.
FEW_ITEMS = 100


def train(
    sources: Annotated[
        list[Path],
        typer.Argument(
            metavar="DATA...", help="Folders with a folder of photos per class, or CSVs of texts."
        ),
    ],
    out: Annotated[
        Path | None,
        typer.Option(metavar="FILE.npz", help="Default: a new file in the data folder's policies."),
    ] = None,
    replace: Annotated[bool, typer.Option("--replace", help="Overwrite that file.")] = False,
    seed: Annotated[
        int, typer.Option(metavar="S", min=0, max=2**32 - 1, help="The same seed, the same policy.")
    ] = 0,
    episodes: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, help="Problems to practise on. Default: as shipped."),
    ] = None,
    candidates: Annotated[
        int | None,
        typer.Option(
            metavar="K", min=2, help="Items the oracle tries a step. Default: as shipped."
        ),
    ] = None,
    schedule: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help="How often the oracle leads: fixed, linear, exponential or inverse-sigmoid."
            " Default: as shipped.",
        ),
    ] = None,
    preset: PresetOption = None,
    text_column: TextColumnOption = None,
    label_column: LabelColumnOption = None,
    data: DataOption = None,
    config: ConfigOption = None,
) -> None:
    """Learn what to ask from your own labelled photos or texts, for chats, studies and compare."""
    settings = load_with_preset(data, config, preset)
    training = _training(seed=seed, episodes=episodes, candidates=candidates, schedule=schedule)
    sources = [source.expanduser() for source in sources]
    for source in sources:
        if not os.access(source, os.R_OK):
            raise TuteeError(printable(f"Cannot read {source}. Give a folder or a CSV file."))
    if replace and out is None:
        raise TuteeError("--replace needs --out, to name the file to overwrite.")
    file = out.expanduser() if out else _default_file(settings, sources[0], seed)
    _check_out(file, may_exist=replace or out is None)

    sets = [_read(source, settings, text_column, label_column) for source in sources]
    if (items := sum(len(each.labels) for each in sets)) < FEW_ITEMS:
        note(
            f"Warning: {items} items are few to learn from. The shipped `imitation` may be better."
        )
    written = _write(_learn(sets, training), file, replace)
    typer.echo(printable(f"Wrote {written}"))
    note(_next_steps(written, preset))


def _training(**given: Any) -> "Settings":
    from policies.imitation.settings import Settings

    try:
        training = Settings(**{key: value for key, value in given.items() if value is not None})
    except ValueError as error:
        raise TuteeError(str(error)) from error
    if training.episodes * training.candidates > MOST_WORK:
        raise TuteeError(
            f"{training.episodes:,} episodes of {training.candidates:,} candidates would take too"
            f" much memory. Multiplied, --episodes and --candidates can be at most {MOST_WORK:,}."
        )
    return training


def _default_file(config: Config, source: Path, seed: int) -> Path:
    name = re.sub(r"\W+", "-", source.resolve().stem)[:40].strip("-") or "policy"
    return config.policies / f"{name}-seed{seed}{POLICY_SUFFIX}"


def _check_out(file: Path, may_exist: bool) -> None:
    if not is_policy_file(file.name):
        raise TuteeError(f"--out must name a file such as mine{POLICY_SUFFIX}, not “{file}”.")
    check_writable(file.parent)
    with writing(file):
        if file.is_dir() or (os.path.lexists(file) and not may_exist):
            raise TuteeError(f"{file} exists. Choose another name, or add --replace for a file.")


def _read(source: Path, config: Config, texts: str | None, labels: str | None) -> "Labelled":
    from bot.policy_lab.reading import read_labelled

    if source.is_dir():
        texts = labels = None  # They are meant for the tables among the sources.
    note(f"Reading {source}")
    with progress_bar("Encoding") as progress:
        found = read_labelled(
            source, config, text_column=texts, label_column=labels, progress=progress, note=note
        )
    kind = f"photos, {config.preset} preset" if source.is_dir() else "texts"
    note(f"{found.labels.max() + 1:,} classes, {len(found.labels):,} {kind}.")
    return found


def _learn(sets: list["Labelled"], training: "Settings") -> bytes:
    note(
        f"Training: {training.episodes:,} episodes, {training.candidates} candidates,"
        f" the {training.schedule} schedule, seed {training.seed}."
    )
    from policies.imitation import dagger
    from policies.imitation.problems import synthesise

    counter, total = itertools.count(1), training.episodes
    with progress_bar("Episodes") as progress:

        def on_episode() -> None:
            progress(done := next(counter), total)
            # A log gets no bar, so it gets a line for each tenth.
            if not sys.stderr.isatty() and 10 * done // total > 10 * (done - 1) // total:
                note(f"Episode {done:,} of {total:,}")

        return dagger.train(synthesise(sets), training, on_episode).to_bytes()


def _write(weights: bytes, file: Path, replace: bool) -> Path:
    """If the name has been taken, perhaps by a run beside this one, a number is added to it."""
    with writing(file):
        file.parent.mkdir(parents=True, exist_ok=True)
        if not replace:
            file = next(filter(_claim, _numbered(file)))
        with new_file(file) as opened:
            opened.write(weights)
    return file


def _numbered(file: Path) -> Iterator[Path]:
    yield file
    yield from (file.with_stem(f"{file.stem}-{number}") for number in itertools.count(2))


def _claim(file: Path) -> bool:
    try:
        file.touch(exist_ok=False)
    except FileExistsError:
        return False
    return True


def _next_steps(file: Path, preset: str | None) -> str:
    options = shlex.join(["--policy", str(file), *(["--preset", preset] if preset else [])])
    return (
        "Compare it with the others, on data that it was not trained on:\n"
        f"  tutee policy compare OTHER_DATA {options} --out comparison\n"
        f"Chat with it:\n  tutee chat {options}\n"
        f"For a study, copy it beside the study's file, and give an arm `policy: {file.name}`."
    )
