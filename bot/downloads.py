"""The zip that a reply promises: a chat's knowledge, or a person's own data. All of it blocks."""

import io
import json
import zipfile
from collections.abc import Sequence
from typing import IO

from bot import exports
from bot.messages import Reply
from bot.store import Store, personal

_README = """\
This is what Tutee holds about you. Each .jsonl file is one of its tables, with a row a line.

people    your id, and when you consented
turns     your messages
replies   Tutee's answers to them
photos    your photos, which are in the folder of that name, by id
concepts  the names that you taught
labels    which photo you said is (truth 1) or is not (truth 0) which concept
facts     other names, kinds and notes
routines  the routines that you taught
events    each change that you made
shares    the share links that you made
cards     how well you remember each thing from your lessons, and when it is due for review
reminders whether you asked to be reminded of reviews
frames    where the conversation stands
lessons   those that Tutee gave you, with your answers in lesson_trials
buttons   those that you may still press
inbox     your messages that are waiting, and references to your latest photos
failures  your messages that Tutee could not handle

In a study: participants is your place in it, sittings your time with each learner, study_turns what
each message taught, test_queries your tests of the learners, and answers your questionnaires.

Times are seconds since 1970, in UTC. To carry lessons to another Tutee, use /export instead.
"""
# A photo's two headers, each with its path.
_BYTES_AN_ENTRY = 200


def file_name(reply: Reply, part: int = 1, parts: int = 1) -> str:
    return exports.file_name(part, parts, "my-data" if "personal" in reply.details else "tutee")


def plan(store: Store, reply: Reply, knowledge: int) -> list[list[int]]:
    """The photos of each part. The first part of a person's data also has their records."""
    if "personal" not in reply.details:
        return exports.plan(store, knowledge)
    whose, records = reply.details["personal"], io.BytesIO()
    write_personal(store, records, **whose, photos=())
    parts: list[list[int]] = [[]]
    used = records.tell()
    for photo, size in personal.photo_sizes(store.db, **whose):
        if used + size > exports.PART_BYTES:
            parts.append([])
            used = 0
        parts[-1].append(photo)
        used += size + _BYTES_AN_ENTRY
    return parts


def part(
    store: Store, reply: Reply, knowledge: int, planned: Sequence[Sequence[int]], number: int
) -> bytes:
    """A planned part, counting from 1."""
    if "personal" not in reply.details:
        return exports.part(store, knowledge, planned, number)
    file, whose = io.BytesIO(), reply.details["personal"]
    write_personal(store, file, **whose, photos=planned[number - 1], records=number == 1)
    return file.getvalue()


def write_personal(
    store: Store,
    file: IO[bytes],
    person: int,
    chat: int | None = None,
    photos: Sequence[int] | None = None,
    records: bool = True,
) -> None:
    """What is theirs in one chat, or in all. With `photos`, only those of their photos."""
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        if records:
            archive.writestr("README.txt", _README)
            with store.snapshot() as db:
                for table in personal.OWNED:
                    with archive.open(f"{table}.jsonl", "w") as lines:
                        for row in personal.rows(db, table, person, chat):
                            lines.write(f"{json.dumps(row, ensure_ascii=False)}\n".encode())
        if photos is None:
            photos = [photo for photo, _ in personal.photo_sizes(store.db, person, chat)]
        for photo in photos:
            if jpeg := personal.jpeg(store.db, person, photo):
                archive.writestr(f"photos/{photo}.jpg", jpeg, zipfile.ZIP_STORED)
