"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

DataOption = Annotated[
    Path | None,
    typer.Option(
        "--data",
        metavar="DIR",
        envvar="TUTEE_DATA",
        help="Where everything is stored. Default: your user data directory.",
    ),
]
ConfigOption = Annotated[
    Path | None,
    typer.Option(
        "--config",
        metavar="FILE",
        envvar="TUTEE_CONFIG",
        help="Settings to merge over the defaults.",
    ),
]
PresetOption = Annotated[
    str | None,
    typer.Option("--preset", metavar="NAME", help="The image learner: default, light or paper."),
]
PolicyOption = Annotated[
    str | None,
    typer.Option(
        "--policy",
        metavar="NAME",
        # Spelt out, because help must not wait for numpy. A test keeps the list complete.
        help="When to ask: passive, random, entropy, diversity, herding, imitation, or a file"
        " from `tutee policy train`.",
    ),
]
ChatOption = Annotated[
    str, typer.Option("--chat", metavar="NAME", help="Each chat has a knowledge of its own.")
]
StudyArgument = Annotated[Path, typer.Argument(metavar="FILE", help="The study's design.")]
