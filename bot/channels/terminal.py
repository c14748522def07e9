"""The terminal: lines typed by a person, or JSON objects written by a program."""

import asyncio
import io
import json
import os
import re
import shlex
import time
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any

from bot import downloads, exports
from bot.activities.lesson import reminders
from bot.channels.showcase import Showcase
from bot.engine import Engine
from bot.messages import Address, Attachment, Bundle, Button, Incoming, Outcome, Reply, printable
from bot.store import identities

HINT = (
    "Type /photo FILE... [words] to send photos, /import PATH for a zip or a folder of folders,"
    " /1 or /2 to press a button, /help for more, Ctrl-D to leave."
)

_PHOTO = re.compile(r"\.(jpe?g|png|gif|webp|hei[cf]|avif|bmp|tiff?)$", re.IGNORECASE)
_FIELDS: dict[str, tuple[type, ...]] = {
    "chat": (str, int),
    "text": (str,),
    "photos": (list,),
    "captions": (list,),
    "import": (str, list),
    "reply_to": (int,),
    "press": (str,),
}
_SHOWCASE = Showcase()


class BadLine(ValueError):
    """The text says what is wrong with it."""


def address_of(chat: str) -> Address:
    return Address("terminal", chat, chat)


async def answer_json(engine: Engine, line: bytes, chat: str) -> str:
    """One object out for one line in, whatever the line holds."""
    try:
        outcome = await _handle(engine, _from_json(line, chat))
    except BadLine as error:
        outcome = Outcome(0, None, (), (Reply("refuse", str(error)),))
    return json.dumps(outcome.to_json())


async def _handle(engine: Engine, message: Incoming) -> Outcome:
    """Run a turn, and save any export that it promises."""
    outcome = await engine.handle(message)
    replies = [
        await asyncio.to_thread(_save, engine, message.address, reply)
        if reply.details.get("export")
        else reply
        for reply in outcome.replies
    ]
    shown = await asyncio.to_thread(_SHOWCASE.show, engine.store, message.address, replies)
    return replace(outcome, replies=shown)


def _save(engine: Engine, address: Address, reply: Reply) -> Reply:
    ids = identities.find(engine.store.db, address)
    assert ids
    try:
        first = Path(downloads.file_name(reply)).absolute()
        paths = (first.with_stem(f"{first.stem}-{n}") if n > 1 else first for n in count(1))
        path = next(path for path in paths if not path.exists())
        if "personal" in reply.details:
            with exports.new_file(path) as file:
                downloads.write_personal(engine.store, file, ids.person)
        else:
            exports.save(engine.store, ids.knowledge, path)
    except OSError as error:
        advice = "Use `tutee export FILE.zip` to put it elsewhere."
        return Reply("refuse", f"I can't write the zip in this folder: {error.strerror}. {advice}")
    details = reply.details | {"file": str(path)}
    return replace(reply, text=f"{reply.text}\n{path}", details=details)


def _from_json(line: bytes, chat: str) -> Incoming:
    try:
        given = json.loads(line)
        # JSON can spell half of a surrogate pair, which is not text.
        json.dumps(given, ensure_ascii=False).encode()
    except (ValueError, RecursionError) as error:
        raise BadLine(f"That line is not valid JSON: {error}.") from error
    if not isinstance(given, dict):
        raise BadLine('Each line must be a JSON object, such as {"text": "hello"}.')
    fields: dict[str, Any] = {key: value for key, value in given.items() if value is not None}
    for key, value in fields.items():
        if key not in _FIELDS:
            raise BadLine(f"There is no field {key!r}. The fields are {', '.join(_FIELDS)}.")
        if type(value) not in _FIELDS[key]:
            raise BadLine(f"The field {key!r} must be of type {_FIELDS[key][0].__name__}.")
    paths = fields.get("photos", [])
    captions = fields.get("captions", [""] * len(paths))
    if not all(isinstance(item, str) for item in paths + captions):
        raise BadLine("The fields 'photos' and 'captions' must be lists of strings.")
    if len(captions) != len(paths):
        raise BadLine("The field 'captions' must have one string for each photo.")
    imports = fields.get("import", [])
    imports = [imports] if isinstance(imports, str) else imports
    if not all(isinstance(path, str) and path for path in imports):
        raise BadLine("The field 'import' must be a path, or a list of paths.")
    return Incoming(
        address_of(str(fields.get("chat", chat))),
        fields.get("text", ""),
        tuple(map(_attach, paths, captions)),
        fields.get("press"),
        about=(fields["reply_to"],) if "reply_to" in fields else (),
        imports=tuple(map(_bundle, imports)),
    )


def _attach(path: str, caption: str = "") -> Attachment:
    return Attachment.of(Path(path), caption, Path(path).name)


def _bundle(path: str) -> Bundle:
    return Bundle.of(Path(path), Path(path).name or path)


class Console:
    """A chat for a person at a keyboard."""

    def __init__(
        self,
        engine: Engine,
        chat: str,
        progress_bar: Callable[[], AbstractContextManager[Callable[[int, int], None]]],
    ) -> None:
        self._engine, self._address, self._progress_bar = engine, address_of(chat), progress_bar
        self._buttons: list[Button] = []

    async def reminder(self) -> str:
        """What to show at the start, which is mostly nothing."""
        replies = await self._engine.store.write(reminders.take_due, self._address, time.time())
        return "\n".join(map(self._render, replies))

    async def answer(self, line: str) -> str:
        try:
            message = self._read(line.strip())
        except BadLine as error:
            return str(error)
        if message.imports:
            with self._progress_bar() as progress:
                imports = tuple(replace(each, progress=progress) for each in message.imports)
                outcome = await _handle(self._engine, replace(message, imports=imports))
        else:
            outcome = await _handle(self._engine, message)
        if any(reply.buttons for reply in outcome.replies):
            self._buttons = []
        hint = [HINT] if message.text == "/help" else []  # The replies suit every channel.
        return "\n".join([*map(self._render, outcome.replies), *hint])

    def _read(self, line: str) -> Incoming:
        command, _, rest = line.partition(" ")
        if line[:1] == "/" and line[1:].isdecimal() and len(line) < 5:
            if not 1 <= int(line[1:]) <= len(self._buttons):
                raise BadLine(f"There is no button {line}.")
            return Incoming(self._address, press=self._buttons[int(line[1:]) - 1].id)
        if command == "/reply":
            photo, _, words = rest.strip().lstrip("#").partition(" ")
            if not photo.isdecimal():
                raise BadLine("Give the photo's number and your words: /reply 17 this is a mug")
            return Incoming(self._address, words, about=(int(photo[:18]),))
        if line.lower() in ("/quit", "/exit"):
            raise BadLine("Press Ctrl-D to leave. Everything is saved.")
        # Dropping a photo or a zip on a terminal types its path.
        if command == "/photo" or _starts_with_photo(line):
            paths, words = _leading_files(rest if command == "/photo" else line)
            return Incoming(self._address, words, tuple(map(_attach, paths)))
        if command == "/import":
            if not (paths := _paths(rest)):
                raise BadLine("Name the zip or the folder: /import plants.zip")
            return Incoming(self._address, imports=tuple(map(_bundle, paths)))
        if (paths := _paths(line)) and all(_is_zip(path) for path in paths):
            return Incoming(self._address, imports=tuple(map(_bundle, paths)))
        return Incoming(self._address, line)

    def _render(self, reply: Reply) -> str:
        text = reply.text
        if files := reply.details.get("files"):
            numbers = [f"{number}: " for number in reply.numbers] or [""] * len(files)
            text += "".join(f"\n  {n}{file}" for n, file in zip(numbers, files, strict=False))
        elif reply.photos:
            text += f"  (photo {', '.join(f'#{photo}' for photo in reply.photos)})"
        first = len(self._buttons) + 1
        self._buttons += reply.buttons
        if reply.buttons:
            text += "\n" + "   ".join(f"/{n} {b.text}" for n, b in enumerate(reply.buttons, first))
        return printable(text)


def _paths(line: str) -> list[str]:
    """One path as it stands, or else several as a shell would split them."""
    whole = os.path.expanduser(line.strip())  # noqa: PTH111
    if os.path.exists(whole):  # noqa: PTH110  Path.exists raises on a long sentence.
        return [whole]
    try:
        return [os.path.expanduser(word) for word in shlex.split(line) if word]  # noqa: PTH111
    except ValueError:
        return [whole]


def _is_zip(path: str) -> bool:
    return path.lower().endswith(".zip") and os.path.isfile(path)  # noqa: PTH113


def _starts_with_photo(line: str) -> bool:
    try:
        first = _leading_files(line)[0][0]
    except BadLine:
        return False
    return bool(_PHOTO.search(first)) and os.path.isfile(first)  # noqa: PTH113


def _leading_files(line: str) -> tuple[list[str], str]:
    """Split off file names as a shell would, leaving the words after them as typed."""
    stream = io.StringIO(line)
    lexer = shlex.shlex(stream, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    paths: list[str] = []
    while True:
        start = stream.tell()
        try:
            word = lexer.get_token()
        except ValueError:  # The apostrophe of "it's" opens a quotation that never ends.
            word = None
        path = os.path.expanduser(word or "")  # noqa: PTH111
        if not word or (paths and not _PHOTO.search(word)):
            break
        paths.append(path)
    if not paths:
        raise BadLine("Name the file: /photo mug.jpg this is a mug")
    return paths, line[start:].strip()
