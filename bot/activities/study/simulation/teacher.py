"""The simulated teacher. It is the same in every arm, and is never told which one it is in.

docs/study-simulation.md states the model. Its numbers are guesses at a careful person, not fitted.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random

from bot.activities.study.simulation.line import Line
from bot.activities.study.simulation.speech import Meaning, invent_names
from bot.messages import Reply

#: How often a teacher makes each move of its own accord.
MOVES = {"describe": 35, "show": 15, "label": 25, "confirmation": 15, "demonstration": 10}
#: Photos shown together without a name, and photos to choose among in a demonstration.
SEVERAL = 3
#: The chance of confirming a right answer to a quiz, and of pressing Yes instead of typing it.
PRAISES, PRESSES = 0.5, 0.5
TRIES = 3
#: A teacher is content after a streak of right answers, once each class has this many photos.
FEWEST_PHOTOS = 2
STREAKS, PATIENCE = (3, 5), (20, 40)

_QUESTIONS = ("label_query", "confirmation_query", "demonstration_query")


@dataclass(frozen=True)
class Habits:
    """What one teacher brings to every learner that it meets."""

    #: Its own name for each class of the gallery, the ones that it would rather teach first.
    names: dict[str, str]
    streak: int
    #: The messages after which it ends a learning phase, however well that has gone.
    patience: int

    @classmethod
    def draw(cls, classes: Sequence[str], rng: Random) -> "Habits":
        liked = rng.sample(classes, len(classes))
        names = dict(zip(liked, invent_names(len(liked), rng), strict=True))
        return cls(names, rng.randint(*STREAKS), rng.randint(*PATIENCE))


class Teacher:
    """One teacher with one learner."""

    def __init__(self, line: Line, truth: Mapping[int, str], habits: Habits, rng: Random) -> None:
        self._line, self._habits, self._rng = line, habits, rng
        offered = {truth[number] for number in line.view.gallery}
        chosen = [name for label, name in habits.names.items() if label in offered]
        self._names = chosen[: line.view.classes]
        self._name_of = {number: habits.names[truth[number]] for number in line.view.gallery}
        self._shown: set[int] = set()
        self._named: set[int] = set()
        self._streak = 0

    async def teach(self) -> None:
        line, rng = self._line, self._rng
        began = line.messages
        while self._is_teaching:
            counts = Counter(self._name_of[photo] for photo in self._named)
            neediest = min(self._names, key=lambda name: (counts[name], rng.random()))
            [move] = rng.choices(list(MOVES), list(MOVES.values()))
            if not counts[neediest]:
                await self._describe(neediest)
            elif self._has_had_enough(counts[neediest], line.messages - began):
                await line.say("/done")
            elif move == "describe":
                await self._describe(neediest)
            elif move == "show":
                await line.say("", self._photos(rng.choices(self._names, k=SEVERAL)))
            else:
                await self._quiz(move)
            while self._is_teaching and (question := self._question()):
                await self._answer(question)

    async def test(self) -> None:
        while self._line.view.stage == "testing":
            checklist = self._line.view.checklist.items()
            left = [kind for kind, (done, wanted) in checklist for _ in range(wanted - done)]
            await self._convey(*self._query(self._rng.choice(left)))

    @property
    def _is_teaching(self) -> bool:
        return self._line.view.stage == "learning"

    def _has_had_enough(self, fewest: int, messages: int) -> bool:
        if self._line.view.budget is not None:
            return False
        content = self._streak >= self._habits.streak and fewest >= FEWEST_PHOTOS
        return content or messages >= self._habits.patience

    async def _describe(self, name: str) -> None:
        [photo] = self._photos([name])
        await self._name("describe", photo)

    async def _quiz(self, kind: str) -> None:
        meaning, photos = self._query(kind)
        answer = await self._convey(meaning, photos)
        if answer is None or not self._is_teaching:
            return
        if kind == "demonstration":
            [right] = (photo for photo in photos if self._name_of[photo] == meaning.name)
            await self._judge_choice(answer, right)
            return
        name, verdict = self._name_of[photos[0]], answer.details.get("verdict")
        guess = answer.concept if verdict in (None, "yes") else None
        if guess == name:
            await self._approve(photos[0])
        elif verdict == "no" and meaning.name != name:
            self._streak += 1
        else:
            self._streak = 0
            await self._name("correct" if guess else "tell", photos[0])

    async def _judge_choice(self, answer: Reply, right: int) -> None:
        chosen = [self._line.numbers[photo] for photo in answer.photos]
        if [self._name_of[photo] for photo in chosen] == [self._name_of[right]]:
            await self._approve(chosen[0])
            return
        self._streak = 0
        if len(chosen) == 1:
            await self._name("correct", chosen[0])
        else:
            await self._name("describe", next((p for p in chosen if p != right), right))

    async def _approve(self, photo: int) -> None:
        self._streak += 1
        if self._rng.random() < PRAISES:
            await self._name("agree", photo)

    def _question(self) -> Reply | None:
        return next((r for r in reversed(self._line.replies) if r.act in _QUESTIONS), None)

    async def _answer(self, question: Reply) -> None:
        if question.act == "demonstration_query":
            # It may ask for a name that it misheard, which no photo has.
            known = question.concept in self._names
            await self._describe(str(question.concept) if known else self._rng.choice(self._names))
            return
        photo = self._line.numbers[question.photos[0]]
        if len(question.photos) > 1:
            await self._name("describe", photo)
        elif question.concept != self._name_of[photo]:
            self._streak = 0
            await self._name("correct" if question.concept else "tell", photo)
        else:
            self._streak += 1
            if question.buttons and self._rng.random() < PRESSES:
                await self._line.press(question.buttons[0])
                self._named.add(photo)
            else:
                await self._name("agree", photo)

    def _query(self, kind: str) -> tuple[Meaning, list[int]]:
        rng = self._rng
        name, *others = rng.sample(self._names, len(self._names))
        if kind == "demonstration":
            among = [name, *others[: SEVERAL - 1]]
            return Meaning(kind, name), self._photos(rng.sample(among, len(among)))
        shown = others[0] if kind == "confirmation" and others and rng.random() < 0.5 else name
        return Meaning(kind, name), self._photos([shown])

    def _photos(self, names: Sequence[str]) -> list[int]:
        """One of each name: a new photo while there is one, and then one that has no name yet."""
        photos = []
        for name in names:
            photo = min(
                (photo for photo, its in self._name_of.items() if its == name),
                key=lambda photo: (photo in self._named, photo in self._shown, self._rng.random()),
            )
            self._shown.add(photo)
            photos.append(photo)
        return list(dict.fromkeys(photos))

    async def _name(self, act: str, photo: int) -> None:
        """Only a description comes with its photo. The other acts reply to what was just said."""
        name = self._name_of[photo]
        replied = act != "describe" and await self._try(Meaning(act, name), [])
        if replied or await self._convey(Meaning("describe", name), [photo]):
            self._named.add(photo)

    async def _convey(self, meaning: Meaning, photos: Sequence[int]) -> Reply | None:
        """The reply that shows it was understood. None if it never was, or the phase ended."""
        stage = "learning" if meaning.names_a_photo else self._line.view.stage
        for _ in range(TRIES):
            if self._line.view.stage == stage and (reply := await self._try(meaning, photos)):
                return reply
        return None

    async def _try(self, meaning: Meaning, photos: Sequence[int]) -> Reply | None:
        line = self._line
        await line.say(meaning.words(self._rng), photos)
        offers = (b for reply in line.replies if reply.act == "say" for b in reply.buttons)
        if meant := next((button for button in offers if meaning.is_said_by(button.text)), None):
            await line.press(meant)
        return next(filter(meaning.is_met_by, line.replies), None)
