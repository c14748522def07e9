"""Look for what should be gone, in the bytes of a data folder."""

import subprocess

from media import read_photo
from tests.transcripts import picture


def found_in(data, *traces):
    """Which of these texts or bytes lie in the database, its journals or the files beside it."""
    files = [file for file in data.iterdir() if file.is_file()]
    # In another process: closing a file here would drop the locks that SQLite holds on it.
    held = subprocess.run(["cat", *files], capture_output=True, check=True).stdout
    return [trace for trace in traces if (trace.encode() if type(trace) is str else trace) in held]


def pieces_of(name):
    """Runs of bytes from a drawn photo as it is stored. A page's end may cut some in two."""
    jpeg = read_photo(picture(name)).jpeg
    return [jpeg[at : at + 64] for at in range(len(jpeg) // 3, 2 * len(jpeg) // 3, 500)]
