"""The manifest of an export: what the names of folders cannot say."""

import json
import re
import unicodedata
from collections.abc import Iterable
from itertools import count
from typing import Any, Literal

from pydantic import BaseModel, Field, StrictStr, ValidationError, validator

from media.errors import CollectionError

FORMAT = "tutee-collection"
VERSION = 1
MAX_MANIFEST_BYTES = 20 * 10**6
FILE_NAME = re.compile(r"tutee-manifest(-\d+)?\.json", re.IGNORECASE)
#: Holds the counter-examples that are examples of nothing. No concept's folder starts with "_".
UNNAMED = "_counter-examples"

_MAX_FOLDER_BYTES = 100
_WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)\d", re.IGNORECASE)


class _Model(BaseModel):
    @validator("name", "article", "text", "folder", check_fields=False, allow_reuse=True)
    def _is_text(cls, value: str) -> str:
        # JSON can spell half a character, which cannot be stored.
        value.encode()
        return value

    @validator("name", "text", check_fields=False, allow_reuse=True)
    def _says_something(cls, value: str) -> str:
        if not value.strip():
            raise ValueError("it is blank")
        return value


class Fact(_Model):
    role: Literal["alias", "kind", "note"]
    text: str = Field(max_length=4096)


class Entry(_Model):
    name: StrictStr
    article: str = Field("", max_length=20)
    #: Every photo in it is an example.
    folder: StrictStr
    facts: list[Fact] = Field(default_factory=list)
    #: Paths from the manifest's own folder.
    counter_examples: list[StrictStr] = Field(default_factory=list)


class Manifest(_Model):
    format: str = FORMAT
    version: int = VERSION
    part: int = 1
    parts: int = 1
    concepts: list[Entry]
    #: Their trees. Only the first part has them.
    routines: list[Any] = Field(default_factory=list)

    @property
    def file_name(self) -> str:
        # Distinct, so that the parts can be unzipped into one folder.
        return f"tutee-manifest-{self.part}.json" if self.parts > 1 else "tutee-manifest.json"

    def to_bytes(self) -> bytes:
        return self.json(ensure_ascii=False, indent=1).encode()


def parse_manifest(data: bytes, name: str) -> Manifest:
    if len(data) > MAX_MANIFEST_BYTES:
        raise CollectionError(f"{name} is over the limit of {MAX_MANIFEST_BYTES // 10**6} MB.")
    try:
        given = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise CollectionError(f"{name} is not valid JSON: {error}.") from error
    if not isinstance(given, dict) or given.get("format") != FORMAT:
        raise CollectionError(f'{name} does not say "format": "{FORMAT}".')
    if not isinstance(given.get("version"), int):
        raise CollectionError(f'{name} needs a whole number as its "version", with no quotes.')
    if given["version"] != VERSION:
        raise CollectionError(
            f"{name} has format version {given['version']!r:.20}, and this Tutee reads"
            f" version {VERSION}. A newer Tutee may read it."
        )
    try:
        return Manifest.parse_obj(given)
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"]))
        raise CollectionError(f"{name} has a mistake at {place}: {first['msg']}.") from error


def folder_names(names: Iterable[str]) -> dict[str, str]:
    """A folder for each name, legal and distinct on Windows, macOS and Linux alike."""
    folders: dict[str, str] = {}
    taken: set[str] = set()
    for name in names:
        plain = _plain(name)
        candidates = (plain if n == 1 else f"{plain} ({n})" for n in count(1))
        folders[name] = next(folder for folder in candidates if _folded(folder) not in taken)
        taken.add(_folded(folders[name]))
    return folders


def _plain(name: str) -> str:
    kept = "".join(
        c if unicodedata.category(c)[0] in "LMN" or c in " -'" else "_"
        for c in unicodedata.normalize("NFKC", name)
    )
    plain = kept.encode()[:_MAX_FOLDER_BYTES].decode(errors="ignore").strip("_ -") or "concept"
    return f"{plain}_" if _WINDOWS_DEVICES.fullmatch(plain) else plain


def _folded(folder: str) -> str:
    """Equal for any two names that some file system takes for one."""
    decomposed = unicodedata.normalize("NFKD", folder.upper().casefold())
    return "".join(c for c in decomposed if not unicodedata.category(c).startswith("M"))
