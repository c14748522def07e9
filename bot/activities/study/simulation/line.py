"""A simulated participant's side of the chat: all that it can do and see."""

from collections.abc import Sequence

from bot.activities.lesson import queries as lesson_queries
from bot.activities.study.progress import View, view
from bot.engine import Engine
from bot.messages import Button, Incoming, Reply
from bot.store import participants
from bot.store.participants import Participant

#: In one step of the protocol, beside `PER_PHOTO` for each photo on offer.
MOST_MESSAGES = 100
PER_PHOTO = 5


class Stuck(Exception):
    """The participant cannot get past a step."""


class Line:
    def __init__(self, engine: Engine, participant: Participant) -> None:
        self._engine, self._participant = engine, participant
        self._in_step = 0
        self.view = self._look()
        #: To the last message.
        self.replies: tuple[Reply, ...] = ()
        #: The gallery's number for each photo id in the replies, as a person would recognise it.
        self.numbers: dict[int, int] = {}
        self.messages = 0

    async def say(self, text: str, picks: Sequence[int] = ()) -> None:
        await self._send(Incoming(self._participant.address, text, picks=tuple(picks)))

    async def press(self, button: Button) -> None:
        await self._send(Incoming(self._participant.address, press=button.id))

    def recognise(self, picture: int) -> int:
        """The gallery's number for a picture that a lesson shows. It stands in for looking."""
        shown = lesson_queries.picture(self._engine.store.db, picture)
        assert shown
        return shown.item.number

    async def _send(self, message: Incoming) -> None:
        # Every message passes here, so no loop of a teacher's can go on for ever.
        if self._in_step >= MOST_MESSAGES + PER_PHOTO * len(self.view.gallery):
            last = " ".join(reply.text for reply in self.replies)
            raise Stuck(f"at step {self.view.step} ({self.view.stage}), last told: {last}")
        outcome = await self._engine.handle(message)
        self.replies = outcome.replies
        self.numbers.update(zip(outcome.photos, message.picks, strict=False))
        self.messages += 1
        before, self.view = self.view, self._look()
        stayed = (self.view.step, self.view.lesson) == (before.step, before.lesson)
        self._in_step = self._in_step + 1 if stayed else 0

    def _look(self) -> View:
        db = self._engine.store.db
        current = participants.with_token(db, self._participant.token)
        if current is None:
            raise Stuck("because another simulation of this study replaced this one")
        return view(db, current)
