"""Options that `compare` and `train` share."""

from typing import Annotated

import typer

TextColumnOption = Annotated[
    str | None, typer.Option(metavar="COLUMN", help="The texts' column, by heading or number.")
]
LabelColumnOption = Annotated[
    str | None, typer.Option(metavar="COLUMN", help="The labels' column, by heading or number.")
]
