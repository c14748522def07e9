"""What the README shows, read from the README itself."""

import re
from pathlib import Path

README = Path(__file__).parents[1] / "README.md"
_ROW = re.compile(r"\| (?:📷 \*(.+?) (\d+)\* ?)?(.*?) ?\| (.+) \|")


def dialogue() -> list[tuple[tuple[str, int] | None, str, str]]:
    """Each turn's photo (its class and index in `toys`, or None), words and reply."""
    table = README.read_text(encoding="utf-8").split("| You | Tutee |\n|---|---|\n")[1]
    turns = []
    for line in table.split("\n\n")[0].splitlines():
        row = _ROW.fullmatch(line)
        assert row, line
        turns.append(((row[1], int(row[2]) - 1) if row[1] else None, row[3], row[4]))
    return turns
