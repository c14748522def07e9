"""A simulated teacher who never lies starts and interrupts every activity, in random order."""

import asyncio
import io
import zipfile
from itertools import count

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from bot.commands import COMMANDS
from bot.messages import Address, Attachment, Bundle, Incoming
from bot.store import frames, identities
from tests.bot.activities.study.studies import Taker, opened, small, small_lesson
from tests.transcripts import picture

TOYS = ("cube", "cone", "mibble")
LOCK_UP = "lock up means shut the gate and then quiz me once and then ask for a photo"
STARTS = ["quiz me", "teach me", "/review", "/sort", "run lock up", LOCK_UP, "show me a cube"]
STARTS += ["whenever you see a cone, say mind the tip", "resume", "what do you know?"]
ASIDES = ["stop", "undo", "help", "pause", "continue", "skip", "thanks", "why?"]
# Left out: those that rightly take photos or the person away, or a participant to the next step.
SLASHES = [f"/{name}" for name in COMMANDS if name not in ("remove", "erase", "withdraw")]
HARMLESS = {"Resume", "Drop it", "Undo", "Redo", "Done", "Skip", "Stop", "Save", "Discard"}
HARMLESS |= {"Continue", "No idea", "Run it", "What I taught you", "Skip these", "Routines"}
ALLOWED = ["routines", "lessons", "grouping", "managing", "knowledge", "import"]

moves = st.one_of(
    st.tuples(st.just("say"), st.sampled_from(STARTS)),
    st.tuples(st.just("say"), st.sampled_from(ASIDES)),
    st.tuples(st.just("say"), st.sampled_from(SLASHES)),
    st.tuples(st.sampled_from(["show", "name", "ask"]), st.sampled_from(TOYS)),
    st.tuples(st.just("answer"), st.sampled_from(TOYS)),
    st.tuples(st.sampled_from(["press", "press", "pile", "bring", "restart"]), st.integers(0, 5)),
)
talks = st.lists(moves, min_size=15, max_size=25)
# Shrinking would replay whole conversations for minutes. A failure prints its own transcript.
few = settings(
    max_examples=6,
    phases=[Phase.generate],
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
_chats = count()


class Teacher:
    def __init__(self, engine, make_engine, address):
        self.engine, self.make_engine, self.address = engine, make_engine, address
        self.truth, self.buttons, self.replies, self.log = {}, [], (), []
        self.seeds = count()

    def send(self, text="", toys=(), **fields):
        photos = tuple(Attachment.of(picture(f"{toy}{next(self.seeds)}")) for toy in toys)
        outcome = asyncio.run(self.engine.handle(Incoming(self.address, text, photos, **fields)))
        self.replies = outcome.replies
        self.log += [
            f"> {list(toys)} {text}",
            *(f"< {r.text[:90]} {r.photos}" for r in self.replies),
        ]
        assert self.replies and "went wrong" not in self.replies[0].text, self
        if outcome.photos:
            self.truth |= dict(zip(outcome.photos, toys, strict=True))
        self.buttons += [b for r in self.replies for b in r.buttons if b.text in HARMLESS]
        assert all(self.truth.get(p, name) == name for p, name in self.names().items()), self
        return outcome

    def __repr__(self):
        return "\n".join(self.log)

    @property
    def ids(self):
        return identities.find(self.engine.store.db, self.address)

    @property
    def stack(self):
        return [frame["kind"] for frame in frames.load(self.engine.store.db, self.ids)]

    def names(self):
        rows = self.engine.store.db.execute(
            "SELECT photo_id, name FROM labels JOIN concepts ON concepts.id = concept_id"
            " WHERE knowledge_id = ? AND truth",
            (self.ids.knowledge,),
        )
        return dict(map(tuple, rows))

    def play(self, talk):
        for move, what in talk:
            getattr(self, move)(what)

    def say(self, words):
        self.send(words)

    def show(self, toy):
        self.send("", [toy])

    def name(self, toy):
        self.send(f"this is a {toy}", [toy])

    def ask(self, toy):
        self.send("what is this?", [toy])

    def pile(self, _):
        self.send("", ["cube"] * 4 + ["mibble"] * 4)

    def answer(self, guess):
        """Answers the last reply: Tutee's question truly, and a lesson's by guessing."""
        last = self.replies[-1]
        truths = {self.truth.get(photo) for photo in last.photos}
        if last.act == "lesson_question":
            self.send(guess)
        elif last.act in ("label_query", "confirmation_query") and len(truths) == 1:
            [truth] = truths
            self.send("yes" if last.concept == truth else f"it's a {truth}")
        elif last.buttons and last.buttons[0].text in HARMLESS:
            self.send(press=last.buttons[0].id)

    def press(self, age):
        if self.buttons:
            button = self.buttons[-1 - 2 * age % len(self.buttons)]
            self.log.append(f"({button.text})")
            self.send(press=button.id)

    def bring(self, seed):
        file = io.BytesIO()
        with zipfile.ZipFile(file, "w") as archive:
            archive.writestr("cone/1.jpg", picture(f"cone{900 + seed}"))
        self.send(imports=(Bundle.of(file.getvalue(), "cones.zip"),))

    def restart(self, _):
        self.log.append("(restart)")
        self.engine = self.make_engine()

    def check_nothing_is_lost_or_stuck(self, ground):
        for _ in range(2 * len(self.stack)):
            self.send("stop")
        assert self.stack == ground, self
        [photo] = self.send("this is a cone", ["cone"]).photos
        assert self.names()[photo] == "cone", self
        kept = self.engine.store.db["photos"].rows_where("NOT removed", select="id")
        assert self.truth.keys() <= {row["id"] for row in kept}, self


def teach_and_talk(teacher, talk, ground):
    for toy in TOYS[:2]:
        teacher.name(toy)
    teacher.send(LOCK_UP)
    teacher.send("save")
    teacher.play(talk)
    teacher.check_nothing_is_lost_or_stuck(ground)


@pytest.fixture
def engine(make_engine):
    return make_engine()


@few
@given(talk=talks)
def test_in_a_chat(engine, make_engine, talk):
    name = str(next(_chats))
    teacher = Teacher(engine, make_engine, Address("terminal", name, name))
    teach_and_talk(teacher, talk, ["teaching"])


@pytest.fixture
def study(engine):
    return opened(engine, small(allow=ALLOWED, gallery="own"), "preview")


@few
@given(talk=talks)
def test_in_a_study(engine, make_engine, study, talk):
    taker = Taker(engine, study, arm="curious").begin()
    teach_and_talk(Teacher(engine, make_engine, taker.first.address), talk, ["study", "teaching"])
    assert taker.view.stage == "learning"


@pytest.fixture
def lesson_study(engine):
    return opened(engine, small_lesson(), "preview")


@settings(few, max_examples=2)
@given(talk=talks)
def test_a_lesson_study_counts_only_answers(engine, make_engine, lesson_study, talk):
    taker = Taker(engine, lesson_study, arm="chance").begin()
    teacher = Teacher(engine, make_engine, taker.first.address)
    teacher.play(move for move in talk if move[0] not in ("answer", "press") and move[1] != "skip")
    assert not taker.rows("lesson_trials") and not taker.rows("photos"), teacher
    assert taker.say("/start").replies[-1].details["number"] == 1
    assert taker.press("No idea").replies[-1].details["number"] == 2
