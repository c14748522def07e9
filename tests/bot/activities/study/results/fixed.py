"""A small study, written straight into the store, whose results can be worked out by hand.

Its gallery has five mugs (101-105), five shoes (106-110) and a key (111). Photos of a class look
alike, but for mug 105, which looks like a shoe, and shoe 110, which is only faintly like anything.
"""

import html
import re
import time
from contextlib import closing, contextmanager

import numpy as np
import yaml

from bot.activities.study.design import Design
from bot.config import load_config
from bot.messages import Reply
from bot.store import Store, log, participants, photos, studies
from bot.store.identities import Ids

CLASSES = ["mug"] * 5 + ["shoe"] * 5 + ["key"]
MUG, SHOE = 1, 2
PASSIVE, ACTIVE = "quiet", "curious"
KINDS = ["label", "label", "confirmation", "confirmation", "demonstration", "demonstration"]
#: Each turn's predicted intent, corrected intent, photos sent, and names given.
TEACHING = {
    PASSIVE: [("description", None, [101], {101: MUG}), ("description", None, [106], {106: SHOE})],
    ACTIVE: [
        ("description", None, [101], {101: MUG}),
        ("description", None, [106], {106: SHOE}),
        ("photo", None, [102], {}),
        ("confirmation", None, [], {102: MUG}),
        ("rejection", "description", [107, 108], {107: SHOE, 108: SHOE}),
    ],
}
#: For four teachers: how many of six test queries were right, enjoyment, and who had control.
OUTCOMES = {
    PASSIVE: [(3, 2, "I did"), (4, 3, "I did"), (4, 3, "I did"), (5, 4, "I did")],
    ACTIVE: [
        (5, 4, "I did"),
        (5, 4, "Both of us"),
        (6, 5, "Both of us"),
        (6, 4, "The learner did"),
    ],
}
AGES = [20, 30, 30, 40]


def design(**changes):
    control = ["I did", "The learner did", "Both of us"]
    closing_questions = [
        {"id": "preference", "text": "Which did you prefer?", "type": "learner"},
        {"id": "speed", "text": "Faster?", "type": "learner", "options": ["Both", "Neither"]},
    ] * (changes.get("design") != "between")
    settings = {
        "name": "fixed",
        "title": "A fixed study",
        "participants": 4,
        "arms": [{"name": PASSIVE, "policy": "passive"}, {"name": ACTIVE, "policy": "entropy"}],
        "gallery": "toys",
        "consent": {"version": "1", "text": "Do you agree?"},
        "instructions": "Teach.",
        "learning": {"instructions": "Teach two things.", "classes": 2},
        "testing": {"instructions": "Test."},
        "debriefing": "Thank you.",
        "questionnaires": {
            "before": [
                {"id": "age", "text": "Your age?", "type": "number"},
                {"id": "awake", "text": "Pick 2.", "type": "likert", "expect": "2"},
            ],
            "after_arm": [
                {"id": "control", "text": "Who led?", "type": "choice", "options": control},
                {"id": "enjoyment", "text": "Was it fun?", "type": "likert"},
            ],
            "at_end": [
                *closing_questions,
                {"id": "more", "text": "Anything else?", "type": "text"},
            ],
        },
    }
    return Design(**settings | changes)


def vector(number):
    look = {105: "shoe"}.get(number, CLASSES[number - 101])
    made = np.zeros(4096, np.float32)
    made[["mug", "shoe", "key"].index(look)] = 0.05 if number == 110 else 1
    made[number] = 1 if number == 110 else 0.2
    return made / np.linalg.norm(made)


class Fixed:
    def __init__(self, db, design, purpose):
        self.db, self.design = db, design
        studies.keep_language(db, "words", b"")
        encoders = {"paper": "vgg16"}
        self.study = studies.add(db, design.name, purpose, design.json(), "words", encoders, "v1")
        gallery = [
            studies.GalleryPhoto(its, str(number), b"", {"paper": vector(number)})
            for number, its in enumerate(CLASSES, 101)
        ]
        studies.add_gallery(db, self.study.id, [] if design.own_photos else gallery)

    def everyone(self):
        """The four teachers of each arm, and some who must not count."""
        for index in range(4):
            order = [ACTIVE, PASSIVE] if index % 2 else [PASSIVE, ACTIVE]
            for arms in [order] if self.design.design == "within" else [[arm] for arm in order]:
                self.teacher(index, arms)
        self.teacher(0, [PASSIVE], excluded="Did not try")
        self.teacher(0, [ACTIVE], status="active", stage="testing", seen_at=0)
        participants.add(self.db, self.study, "web", None)
        for kind in ("declined", "declined", "left", "withdrew"):
            self.db.execute("INSERT INTO departures VALUES (?, ?, NULL)", (self.study.id, kind))

    def teacher(self, index, arms, outside_id=None, says="a word", teaching=None, **fields):
        who = participants.add(self.db, self.study, "web", outside_id)
        state = {"status": "completed", "stage": "finished", "versions": ["v1"]}
        state |= {"cell": [[arm, None] for arm in arms], "consented_at": time.time()}
        participants.update(self.db, who.id, **state | fields)
        self._answer(who, "before", age=AGES[index], awake=3 if index == 3 else 2)
        for position, arm in enumerate(arms):
            script = arm if arm in TEACHING else ACTIVE
            right, enjoyment, control = OUTCOMES[script][index]
            sitting = self._sit(who, position, arm, teaching or TEACHING[script], right, says)
            self._answer(who, "after_arm", sitting, control=control, enjoyment=enjoyment)
        if self.design.design == "within":
            speed = [ACTIVE, ACTIVE, PASSIVE, "Both"][index]
            self._answer(who, "at_end", preference=ACTIVE, speed=speed)
        self._answer(who, "at_end", more=says)
        return who

    def _sit(self, who, position, arm, teaching, right, says):
        knowledge = self._insert("knowledges", preset="paper")
        ids = Ids(person=who.person_id, chat=who.chat_id, knowledge=knowledge)
        mine = {"person_id": who.person_id}
        sitting = self._insert(
            "sittings", **mine, position=position, arm=arm, knowledge_id=knowledge, began_at=0
        )
        mine["sitting_id"] = sitting
        stored = {n: photos.add(self.db, ids, str(n), b"") for n in range(101, 112)}
        for number, photo in stored.items():
            photos.set_vector(self.db, photo, "vgg16", vector(number))
        named = {}

        def turn(phase, intent, corrected, sent, names):
            number = log.open_turn(self.db, ids)
            pressed = intent == "confirmation"
            entry = log.Entry(says, [stored[n] for n in sent], pressed=pressed, intent=intent)
            log.close_turn(self.db, ids, number, entry, [Reply("acknowledge", f"{says}. Got it.")])
            self.db.execute(
                "UPDATE turns SET corrected_intent = ? WHERE id = ?", (corrected, number)
            )
            lost = str([[stored[n], named.pop(n), 1] for n in names if n in named])
            named.update({n: its for n, its in names.items() if its})
            gained = str([[stored[n], its, 1] for n, its in names.items() if its])
            self._insert(
                "study_turns", **mine, turn_id=number, phase=phase, gained=gained, lost=lost
            )
            return number

        for each in teaching:
            turn("learning", *each)
        # The wrong answers come first, and only the demonstrations are of a taught photo.
        for place, kind in enumerate(KINDS):
            number = 101 if kind == "demonstration" else 103
            asked = {"turn_id": turn("testing", f"{kind}_query", None, [number], {}), "kind": kind}
            asked |= {"photos": str([stored[number]]), "photo_id": stored[number], "asked": says}
            scored = {"truth": "mug", "taught": number == 101, "correct": place >= 6 - right}
            self._insert("test_queries", **mine, **asked, **scored)
        return sitting

    def _answer(self, who, moment, sitting=None, **values):
        where = {"person_id": who.person_id, "sitting_id": sitting, "moment": moment}
        for question in self.design.questions(moment):
            if question.id in values:
                given = {"question": question.id, "value": str(values[question.id])}
                self._insert("answers", **where, **given, at=0, seconds=1)

    def _insert(self, table, **row):
        query = f"INSERT INTO {table} ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})"
        return self.db.execute(query, list(row.values())).lastrowid


@contextmanager
def fixed(folder, purpose="live", **changes):
    """The data goes in `folder`, and the design in its study.yml."""
    made = design(**changes)
    (folder / "study.yml").write_text(yaml.safe_dump(made.dict(exclude_unset=True)))
    with closing(Store(load_config(folder).database)) as store, store.transaction() as db:
        yield Fixed(db, made, purpose)


def table(page, key):
    """The rows of one of a report's tables, the header first."""
    [figure] = re.findall(f'<figure id="{key}">.*?</table>', page, re.DOTALL)
    rows = re.findall("<tr>(.*?)</tr>", figure, re.DOTALL)
    cells = (re.findall("<t[dh][^>]*>(.*?)</t[dh]>", row, re.DOTALL) for row in rows)
    return [[html.unescape(cell) for cell in row] for row in cells]


def by_title(page, key):
    return {title: cells for title, *cells in table(page, key)[1:]}
