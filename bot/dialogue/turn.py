"""All that an action is given."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any

from sqlite_utils import Database

from bot.config import Config
from bot.dialogue.activity import Activity
from bot.dialogue.frames import Choice, Frame, Question, Utterance
from bot.dialogue.permissions import Permissions
from bot.dialogue.workshop import Workshop
from bot.imports import Staged
from bot.knowledge import Knowledge
from bot.messages import Act, Reply
from bot.store import frames, log
from bot.store.events import Edit, Event
from bot.store.identities import Ids
from nlu import Reading
from policies import Policy


@dataclass
class Turn:
    id: int
    db: Database
    ids: Ids
    knowledge: Knowledge
    policy: Policy
    stack: list[Frame]
    responses: dict[str, list[dict[str, str]]]
    permissions: Permissions
    config: Config
    activities: Mapping[str, Activity]
    workshop: Workshop
    #: The photos that came with this message.
    fresh: list[int] = field(default_factory=list)
    #: Whether it showed something that Tutee could not see, such as a broken file or a video.
    blind: bool = False
    #: The utterance being acted on.
    said: Utterance = field(default_factory=lambda: Utterance(Reading("other")))
    #: Utterances still to be acted on, each with whether it may answer the open question.
    queue: list[tuple[Utterance, bool]] = field(default_factory=list)
    replies: list[Reply] = field(default_factory=list)
    #: The names of the responses among them.
    spoken: set[str] = field(default_factory=set)
    #: Why Tutee asked or kept quiet, for the log.
    why: str | None = None
    #: What an import brings.
    staged: Staged | None = None
    #: What the person calls each photo, where that is not its place among those in view.
    numbers: dict[int, int] = field(default_factory=dict)
    #: The intent to log, where an activity has read the words itself.
    heard_as: str | None = None

    @property
    def frame(self) -> Frame:
        return self.stack[-1]

    @property
    def question(self) -> Question | None:
        return self.frame.question

    @property
    def insists(self) -> bool:
        """Whether the open question is a choice that has to be answered."""
        question = self.question
        return bool(question and question.kind == "choice" and not question.data["optional"])

    @contextmanager
    def edit(
        self, kind: str, concept: int | None = None, photo: int | None = None
    ) -> Iterator[Edit]:
        with self.knowledge.edit(self.ids, self.id, Event(kind, concept, photo)) as edit:
            yield edit
            self.permissions.check_change(edit.event)

    def start(self, kind: str, **state: Any) -> None:
        """Put an activity on top. It gets the messages that follow."""
        self.stack.append(Frame(kind, self.activities[kind].state(**state)))

    def finish(self, result: Any = None) -> None:
        """End the activity on top, and resume the one below with its result."""
        self.close_question()
        self.stack.pop()
        self.activities[self.frame.kind].resume(self, result)

    def then(self, utterance: Utterance) -> None:
        """Act on this next, as if it had been said with no question open."""
        self.queue.insert(0, (utterance, False))

    def wording(self, response: str, **values: Any) -> str:
        # The activity at the bottom may have words of its own for it.
        own = self.responses.get(f"utter_{self.stack[0].kind}_{response}")
        variants = own or self.responses[f"utter_{response}"]
        # Rasa's own generator would mangle a name such as "shelf 10[a]".
        return variants[self.id % len(variants)]["text"].format_map(values)

    def say(
        self,
        response: str,
        act: Act = "say",
        *,
        concept: str | None = None,
        photos: Sequence[int] = (),
        numbers: Sequence[int] = (),
        show: bool | None = None,
        choices: Sequence[Choice] = (),
        details: dict[str, Any] | None = None,
        **values: Any,
    ) -> None:
        """Reply. Photos are drawn unless they have only just been sent."""
        offered = [
            (
                self.wording(choice.label, **choice.values),
                choice.says.reading.intent,
                {"says": choice.says.to_json(), "snapshot": self._snapshot_of(choice.says)},
            )
            for choice in choices
            if self.permissions.allows(choice.says.reading.intent)
        ]
        if show is None:
            show = bool(photos) and list(photos) != self.fresh
        buttons = frames.offer(self.db, self.ids, offered) if offered else ()
        text = self.wording(response, **values)
        self.spoken.add(response)
        self.replies.append(
            Reply(act, text, concept, tuple(photos), show, tuple(numbers), buttons, details or {})
        )

    def add(self, response: str, **values: Any) -> None:
        """Add a sentence to the last reply."""
        last = self.replies[-1]
        self.replies[-1] = replace(last, text=f"{last.text} {self.wording(response, **values)}")

    def expect(
        self, kind: str, photos: Sequence[int] = (), concepts: Sequence[int] = (), **data: Any
    ) -> None:
        """Make the last reply the open question."""
        reply = self.replies[-1].to_json()
        snapshot = self.snapshot(photos, concepts)
        self.frame.question = Question(
            kind, list(photos), list(concepts), data, reply, snapshot, self.id
        )

    def close_question(self) -> None:
        """The open question has had its answer, so its buttons are spent."""
        if self.question and self.question.reply and self.question.reply["buttons"]:
            frames.withdraw(self.db, self.question.reply["buttons"][0]["id"])
        self.frame.question = None

    def answer_with(self, says: Utterance) -> None:
        """Settle the open question with one of its buttons.

        If it had interrupted another, to ask what was meant, the button answers that one.
        """
        assert self.question
        data = self.question.data
        if "interrupted" in data and says.data.get("only_while_open"):
            log.correct(self.db, self.question.turn, says.reading.intent)
        self.close_question()
        if data.get("interrupted"):
            self.frame.question = Question(**data["interrupted"])
            self.check_question()
        self.queue.insert(0, (says, "interrupted" in data))

    def check_question(self) -> None:
        """Close a question that someone else in a group, or a command, has settled meanwhile."""
        question = self.question
        if question and question.snapshot != self.snapshot(question.photos, question.concepts):
            self.close_question()

    def ask_again(self) -> None:
        assert self.question and self.question.reply
        reply = Reply.from_json(self.question.reply)
        self.replies.append(replace(reply, show=bool(reply.photos)))

    def snapshot(self, photos: Sequence[int], concepts: Sequence[int]) -> list[Any]:
        """The facts that a question or a button about these photos and concepts rests on."""
        known = self.knowledge
        return [
            [known.named.get(photo, photo in known.unnamed and "unnamed") for photo in photos],
            [concept in known.concepts for concept in concepts],
        ]

    def still_holds(self, button: dict[str, Any]) -> Utterance | None:
        """What a stored button says, unless things have changed since it was offered."""
        says = Utterance.from_json(button["says"])
        return says if self._snapshot_of(says) == button["snapshot"] else None

    def _snapshot_of(self, says: Utterance) -> list[Any]:
        return self.snapshot(says.photos, says.concepts)
