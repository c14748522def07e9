"""Play whole conversations, written as transcripts, through the real engine.

    > [cube1 cube2] these are cubes    the person sends photos and words
    > [cube1=a cube; cone1=a cone]     photos with captions of their own
    > ^cube1 this is a cube            a reply to an earlier photo
    > (Yes)                            a press of the latest button with that text
    < answer cube [cube1] "sure"       a reply: its act, then any of concept, photos and wording
    = cube: cube1 cube2; cone: cone1   everything that is named
    ! cube: cone1                      every counter-example

A photo is a drawn toy and a seed. If a message is followed by replies, they are all of them.
"""

import asyncio
import re
from functools import cache

import media
from bot.messages import Address, Attachment, Incoming
from bot.store import identities

_REPLY = re.compile(r'(\w+) ?([^["]*?) ?(?:\[(.*?)\])? ?(?:"(.*)")?')


@cache
def picture(name):
    toy, seed = re.fullmatch(r"([a-z]+)(\d+)", name).groups()
    if toy == "broken":
        return b"not a photo"
    [kind] = [kind for kind in media.CLASSES if kind.split()[-1] == toy]
    return media.to_jpeg(media.draw(kind, int(seed)))


class Chat:
    def __init__(self, engine, name="a", person=None):
        self.engine = engine
        self.address = Address("terminal", name, person or name)
        self.ids = {}
        self.buttons = {}
        self.replies = []

    def send(self, text="", photos=(), **fields):
        named = [photo.partition("=") for photo in photos]
        attached = tuple(Attachment.of(picture(name), caption) for name, _, caption in named)
        outcome = asyncio.run(self.engine.handle(Incoming(self.address, text, attached, **fields)))
        readable = dict.fromkeys(name for name, _, _ in named if not name.startswith("broken"))
        self.ids |= zip(readable, dict.fromkeys(outcome.photos), strict=False)
        self.buttons |= {b.text: b.id for reply in outcome.replies for b in reply.buttons}
        self.replies = list(outcome.replies)
        return outcome

    def labels(self, truth=True):
        """What the store holds, as concept to photos."""
        db = self.engine.store.db
        name_of = {photo: name for name, photo in self.ids.items()}
        found = {}
        for name, photo in db.execute(
            "SELECT name, photo_id FROM labels JOIN concepts ON concepts.id = concept_id"
            " WHERE knowledge_id = ? AND truth = ?",
            (identities.find(db, self.address).knowledge, truth),
        ):
            found.setdefault(name, set()).add(name_of.get(photo, photo))
        return found

    def play(self, transcript):
        for block in re.split(r"\n(?=\s*>)", transcript.strip()):
            lines = [line.strip() for line in block.splitlines() if line.strip()]
            if lines[0].startswith(">"):
                self._say(lines[0][1:].strip())
            context = f"{lines[0]}\n" + "\n".join(f"< {r.act}: {r.text}" for r in self.replies)
            if expected := [line[2:] for line in lines if line[0] == "<"]:
                assert len(expected) == len(self.replies), context
                for line, reply in zip(expected, self.replies, strict=True):
                    self._check(line, reply, context)
            for line in lines:
                if line[0] in "=!":
                    pairs = [part.rpartition(":") for part in line[1:].split(";") if part.strip()]
                    wanted = {name.strip(): set(photos.split()) for name, _, photos in pairs}
                    assert self.labels(line[0] == "=") == wanted, f"{context}\n{self.labels()}"
        return self

    def _say(self, line):
        if pressed := re.fullmatch(r"\((.*)\)", line):
            assert pressed[1] in self.buttons, self.replies
            self.send(press=self.buttons[pressed[1]])
        elif sent := re.fullmatch(r"\[(.*?)\] ?(.*)", line):
            self.send(sent[2], sent[1].split("; " if "=" in sent[1] else None))
        elif replied := re.fullmatch(r"\^(\w+) (.*)", line):
            self.send(replied[2], about=(self.ids[replied[1]],))
        else:
            self.send(line)

    def _check(self, line, reply, context):
        act, concept, photos, wording = _REPLY.fullmatch(line).groups()
        assert reply.act == act, context
        if concept in ("yes", "no", "unsure"):
            assert reply.details["verdict"] == concept, context
        elif concept:
            assert reply.concept == (None if concept == "nothing" else concept), context
        if photos is not None:
            assert set(reply.photos) == {self.ids[name] for name in photos.split()}, context
        if wording:
            assert wording in reply.text, context
