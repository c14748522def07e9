"""A zip seen as folders and files. Nothing is unpacked, so no name in it ever becomes a path."""

import io
import re
import struct
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import IO

from media.decode import MAX_BYTES, TOO_MANY_BYTES
from media.errors import BrokenPhoto, CollectionError, PhotoTooLarge, UnsupportedPhoto

MAX_ZIP_BYTES = 4 * 10**9
MAX_ENTRIES = 60_000
MAX_DEPTH = 30
# Photos hardly shrink in a zip. The allowance is for a few flat drawings, which do.
MAX_EXPANSION = 20
EXPANSION_ALLOWANCE = 200 * 10**6
ZIP_TOO_LARGE = f"It is too large: the limit is {MAX_ZIP_BYTES // 10**9} GB. Split it."
TOO_MANY_ENTRIES = f"It holds more than {MAX_ENTRIES:,} files, which is the limit. Split it."

_ENCRYPTED, _UTF8 = 0x1, 0x800
_UNICODE_PATH = 0x7075
_MOST_BYTES_AN_ENTRY = 1000
# macOS writes UTF-8, and Windows the DOS code page of its language. 850 has the letters of 437.
_CODE_PAGES = ["utf-8", "cp850", "cp852", "cp857", "cp866", "cp737", "cp862", "cp874"]
_CODE_PAGES += ["cp932", "gb18030", "cp949", "big5"]


@dataclass(eq=False)
class Member:
    """A file or folder in a zip, with as much of `Path` as finding photos needs."""

    archive: zipfile.ZipFile
    name: str
    parent: "Member | None" = None
    info: zipfile.ZipInfo | None = None
    children: dict[str, "Member"] = field(default_factory=dict)

    def __str__(self) -> str:
        return f"{self.parent}/{self.name}" if self.parent else self.name

    def is_dir(self) -> bool:
        return self.info is None or bool(self.children)

    def exists(self) -> bool:
        return True

    def resolve(self) -> "Member":
        return self

    def iterdir(self) -> Iterator["Member"]:
        return iter(self.children.values())

    def read_bytes(self) -> bytes:
        assert self.info
        if self.info.file_size > MAX_BYTES:
            raise PhotoTooLarge(TOO_MANY_BYTES)
        # Python inflates the other methods with no bound, whatever size the entry claims.
        if self.info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise UnsupportedPhoto(
                "It is compressed in an unusual way. Unzip it and import the folder."
            )
        try:
            with self.archive.open(self.info) as file:
                return file.read(self.info.file_size)
        except Exception as error:  # zipfile and zlib raise all sorts on bad data.
            raise BrokenPhoto("That file is damaged inside the zip.") from error


def read_zip(file: IO[bytes], name: str) -> Member:
    """The top of a zip, which can be read for as long as `file` is open."""
    size = file.seek(0, io.SEEK_END)
    if size > MAX_ZIP_BYTES:
        raise CollectionError(ZIP_TOO_LARGE)
    archive = _open(file)
    entries = archive.infolist()
    if len(entries) > MAX_ENTRIES:
        raise CollectionError(TOO_MANY_ENTRIES)
    if any(info.flag_bits & _ENCRYPTED for info in entries):
        raise CollectionError("It is locked with a password. Zip it again without one.")
    if sum(info.file_size for info in entries) > MAX_EXPANSION * size + EXPANSION_ALLOWANCE:
        raise CollectionError(f"It unpacks to over {MAX_EXPANSION} times its size: photos don't.")
    top, members = Member(archive, name), 0
    for info, path in zip(entries, _paths(entries), strict=True):
        # Some Windows programs write backslashes.
        steps = re.split(r"[/\\]", path)
        if len(steps) > MAX_DEPTH:
            raise CollectionError(f"Its folders go more than {MAX_DEPTH} deep, which is the limit.")
        member = top
        for step in steps:
            if step in ("", "."):
                continue
            if step not in member.children:
                member.children[step] = Member(archive, step, member)
                members += 1
            member = member.children[step]
        if members > 2 * MAX_ENTRIES:
            raise CollectionError(TOO_MANY_ENTRIES)
        if steps[-1] and member is not top:
            member.info = info
    return top


def _open(file: IO[bytes]) -> zipfile.ZipFile:
    try:
        # ZipFile reads its whole index at once, and has no public way to ask how long that is.
        end = zipfile._EndRecData(file)  # type: ignore[attr-defined]
        if end and end[zipfile._ECD_SIZE] > MAX_ENTRIES * _MOST_BYTES_AN_ENTRY:  # type: ignore[attr-defined]
            raise CollectionError(TOO_MANY_ENTRIES)
        return zipfile.ZipFile(file)
    except UnicodeDecodeError as error:
        raise CollectionError(
            "Its names are not the UTF-8 that it says they are. Unzip it and import the folder."
        ) from error
    except (zipfile.BadZipFile, NotImplementedError, OSError, ValueError) as error:
        raise CollectionError(
            "It is not a zip, or it is damaged or was cut short. Zip or download it again."
        ) from error


def _paths(entries: list[zipfile.ZipInfo]) -> list[str]:
    """The format says that unmarked names are in code page 437. Few programs agree."""
    import chardet  # It takes longer than some whole commands.

    marked = [_marked_path(info) for info in entries]
    unmarked = (_raw(info) for info, path in zip(entries, marked, strict=True) if path is None)
    # Names in ASCII say nothing of the code page, and would drown those that do.
    telling = {step: None for raw in unmarked for step in raw.split(b"/") if not step.isascii()}
    guess = chardet.detect(
        b" ".join(telling), include_encodings=_CODE_PAGES, no_match_encoding="cp850"
    )
    return [
        _raw(info).decode(guess["encoding"] or "cp850", "replace") if path is None else path
        for info, path in zip(entries, marked, strict=True)
    ]


def _marked_path(info: zipfile.ZipInfo) -> str | None:
    """The path, if the zip says that it is in UTF-8."""
    if info.flag_bits & _UTF8:
        return info.filename
    extra = info.extra
    while len(extra) >= 4:
        kind, length = struct.unpack_from("<HH", extra)
        # Info-ZIP's field: a version, the checksum of the name that it replaces, and UTF-8.
        if kind == _UNICODE_PATH and extra[5:9] == struct.pack("<I", zlib.crc32(_raw(info))):
            return extra[9 : 4 + length].decode(errors="replace")
        extra = extra[4 + length :]
    return None


def _raw(info: zipfile.ZipInfo) -> bytes:
    return info.filename.encode("cp437")
