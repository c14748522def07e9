"""A small design, and a participant who goes through it in this process."""

import asyncio
from functools import cache

import media
from bot.activities.study import enrolment, opening, progress
from bot.activities.study.design import Design
from bot.messages import Incoming
from bot.store import participants, studies

CLASSES = ["yellow hexagon", "snerl", "orange cone", "vump"]
#: What the teacher calls them.
NAMES = dict(zip(CLASSES, ["lamp", "kettle", "banana", "spoon"], strict=True))
_PHOTOS_A_CLASS = 5


def small(**changes):
    """Two classes to teach from the gallery `tiny`, which `opened` installs."""
    fields = {
        "name": "small",
        "title": "A small study",
        "participants": 4,
        "arms": [
            {"name": "quiet", "policy": "passive", "preset": "light"},
            {"name": "curious", "policy": "entropy", "preset": "light"},
        ],
        "gallery": "tiny",
        "consent": {"version": "v2", "text": "May we keep what you say?"},
        "instructions": "Teach two learners.",
        "learning": {"instructions": "Teach it.", "classes": 2},
        "testing": {"instructions": "Test it.", "label": 1, "confirmation": 1, "demonstration": 1},
        "questionnaires": {
            "after_arm": [
                {"id": "enjoyment", "text": "Fun?", "type": "likert", "low": "No", "high": "Yes"}
            ],
            "at_end": [{"id": "preference", "text": "Which was better?", "type": "learner"}],
        },
        "debriefing": "Thank you.",
        "recruiting": {"completion_code": "ALLDONE", "decline_code": "NOTHANKS"},
    }
    return Design(**fields | changes)


def small_lesson(**changes):
    """Three strategies between subjects, each with five teaching photos and six in the test."""
    strategies = {"chance": "random", "typical": "centroids", "adaptive": "eer"}
    fields = {
        "kind": "lesson",
        "design": "between",
        "participants": 6,
        "arms": [{"name": n, "strategy": s, "preset": "light"} for n, s in strategies.items()],
        "class_sets": [CLASSES[:3]],
        "learning": {"instructions": "Learn them.", "photos": 5},
        "testing": {"instructions": "Name them.", "photos": 6},
        "questionnaires": {"after_arm": [{"id": "fun", "text": "Fun?", "type": "likert"}]},
    }
    return small(**fields | changes)


@cache
def _jpeg(name, index):
    return media.to_jpeg(media.draw(name, index))


def install_tiny(config, gallery="tiny", classes=CLASSES):
    for name in classes:
        folder = config.galleries / gallery / name
        folder.mkdir(parents=True, exist_ok=True)
        for index in range(_PHOTOS_A_CLASS):
            (folder / f"{index:05}.jpg").write_bytes(_jpeg(name, index))


def opened(engine, design=None, purpose="live"):
    install_tiny(engine.config)
    return opening.freeze(engine.store, engine.config, design or small(), purpose)


def numbers_by_class(db, study):
    found = {name: [] for name in CLASSES}
    for number, name in studies.classes(db, study.id).items():
        found.setdefault(name, []).append(number)
    return found


class Taker:
    def __init__(self, engine, study, outside_id=None, arm=None, channel="web"):
        self.engine, self.study = engine, study
        with engine.store.transaction() as db:
            self.first = enrolment.arrive(db, study, channel, outside_id, arm)
        self.photos = list(numbers_by_class(engine.store.db, study).values())
        self.buttons = {}
        self.say("/start")

    @property
    def participant(self):
        return participants.with_token(self.engine.store.db, self.first.token)

    @property
    def view(self):
        return progress.view(self.engine.store.db, self.participant)

    @property
    def text(self):
        return "\n".join(reply.text for reply in self.replies)

    def say(self, text="", *picks, **fields):
        message = Incoming(self.first.address, text, picks=picks, **fields)
        self.outcome = asyncio.run(self.engine.handle(message))
        self.replies = self.outcome.replies
        self.buttons |= {b.text: b.id for reply in self.replies for b in reply.buttons}
        assert "went wrong" not in self.text
        return self

    def press(self, *labels):
        for label in labels:
            assert label in self.buttons, self.text
            self.say(press=self.buttons[label])
        return self

    def begin(self):
        return self.press("I agree", "Continue", "Begin")

    def teach(self):
        for name, photos in zip(NAMES.values(), self.photos[:2], strict=False):
            self.say(f"these are {name}s", *photos[:2])
        return self

    def test(self):
        one, other = self.photos[:2]
        self.say("what is this?", one[2]).say("is this a lamp?", other[2])
        return self.say("which of these is a kettle?", one[3], other[3])

    def finish_arm(self):
        return self.teach().say("/done").test().press("Continue", "4")

    def complete(self):
        return self.begin().finish_arm().press("Begin").finish_arm().press("Learner A")

    def rows(self, table):
        person = self.first.person_id
        return list(self.engine.store.db[table].rows_where("person_id = ?", [person]))
