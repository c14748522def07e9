"""The quick half of a turn: rule, action, learner and asking policy, in one commit."""

import time
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import yaml
from sqlite_utils import Database

from bot import dialogue
from bot.config import Config
from bot.dialogue import Activity, Frame, Question, Turn, Utterance
from bot.dialogue.activity import Host
from bot.dialogue.frames import NOTHING
from bot.dialogue.permissions import Permissions
from bot.dialogue.repeating import ask_if_unheard
from bot.dialogue.rules import Rules
from bot.dialogue.workshop import WorkNeeded, Workshop
from bot.knowledge import KnowledgeCache
from bot.messages import MAX_TEXT, Incoming, Outcome
from bot.prepare import Prepared, Seen
from bot.store import (
    Store,
    erasure,
    events,
    failures,
    frames,
    identities,
    inbox,
    log,
    outbox,
    photos,
    reminders,
)
from bot.store.identities import Ids
from media import readable
from nlu import Reading
from nlu.positions import NoSuchPhoto
from policies import Policy

_NOT_UNDERSTOOD = {"not_understood", "which_reading", "off_topic"}
# An answer may be judged, but it asks for nothing.
_NOT_ASKING = {NOTHING, "answer", "verdict", "example"}


def _marked(entry: log.Entry, turn: Turn, prepared: Prepared) -> log.Entry:
    if turn.heard_as:
        entry = replace(entry, intent=turn.heard_as, confidence=1.0, names=(), tags="")
    return replace(
        entry,
        not_understood=bool(turn.spoken & _NOT_UNDERSTOOD) and not entry.pressed,
        undone="undone" in turn.spoken,
        failed=bool(prepared.failure),
        waiting=turn.frame.expecting not in _NOT_ASKING,
    )


class Decider:
    """Runs on the store's writing thread, with no encoder and no network."""

    def __init__(
        self,
        config: Config,
        store: Store,
        activities: Sequence[Activity],
        rules: Rules,
        policy: Policy,
        cache: KnowledgeCache,
    ) -> None:
        self._config, self._store, self._rules = config, store, rules
        self._policy, self._cache = policy, cache
        self._activities = {activity.kind: activity for activity in activities}
        #: The activity at the bottom of a stack, by channel. None stands for all others.
        self._grounds = {activity.channel: activity for activity in reversed(activities)}
        common = Path(dialogue.__file__).with_name("domain.yml")
        self._responses = yaml.safe_load(common.read_bytes())["responses"] | rules.responses

    def decide(
        self, message: Incoming, prepared: Prepared, workshop: Workshop, started: float
    ) -> Outcome:
        ids = revision = None
        try:
            with self._store.transaction() as db:
                if self._is_from_the_erased(db, message):
                    return Outcome(0, None, (), ())
                ids = identities.ensure(db, message.address, self._config.preset)
                turn = self._open(db, ids, message, workshop)
                revision = turn.knowledge.revision
                entry = self._hear(turn, message, prepared)
                self._act(turn)
                ask_if_unheard(turn)
                if turn.knowledge.revision != revision:
                    events.lapse(db, ids.knowledge)
                frames.save(db, ids, turn.stack)
                spent = 1000 * (time.perf_counter() - started)
                entry = replace(_marked(entry, turn, prepared), why=turn.why, milliseconds=spent)
                log.close_turn(db, ids, turn.id, entry, turn.replies)
                if prepared.failure:
                    failures.add(db, ids, turn.id, prepared.failure, message.receipts)
                reminders.note_message(db, ids, message.route, time.time())
                inbox.mark_handled(db, message.receipts)
                if message.route is not None:
                    outbox.add(db, turn.id, ids.chat, message.route)
                outcome = Outcome(turn.id, entry.intent, tuple(entry.photos), tuple(turn.replies))
                if outcome.erased:
                    erasure.erase(db, message.address.channel, message.address.person)
        except WorkNeeded:
            assert ids
            self._cache.drop_if_changed(ids.knowledge, revision)
            raise
        except BaseException:
            if ids is not None:
                self._cache.drop(ids.knowledge)
            raise
        return outcome

    def _is_from_the_erased(self, db: Database, message: Incoming) -> bool:
        """Whether its sender was erased while it was prepared."""
        if message.receipts and not inbox.unhandled(db, message.receipts[0]):
            return True
        return message.address.channel in self._grounds and not identities.find(db, message.address)

    def _open(self, db: Database, ids: Ids, message: Incoming, workshop: Workshop) -> Turn:
        ground = self._grounds.get(message.address.channel) or self._grounds[None]
        stack = [
            Frame(
                stored["kind"],
                self._activities[stored["kind"]].state(**stored["state"]),
                stored["question"] and Question(**stored["question"]),
            )
            for stored in frames.load(db, ids)
        ] or [Frame(ground.kind, ground.state())]
        knowledge = self._cache.get(db, ids.knowledge)
        number = log.open_turn(db, ids)
        permissions = Permissions(db, ids.person, workshop, message.is_admin)
        setting = (self._responses, permissions, self._config, self._activities, workshop)
        turn = Turn(number, db, ids, knowledge, self._policy, stack, *setting)
        turn.check_question()
        return turn

    def _hear(self, turn: Turn, message: Incoming, prepared: Prepared) -> log.Entry:
        """Store the photos, queue what was said, and refuse what cannot be used."""
        captions = [f"{n}: {a.caption}" for n, a in enumerate(message.photos, 1) if a.caption]
        bundles = [readable(bundle.name) for bundle in message.imports]
        entry = log.Entry("\n".join(filter(None, [*bundles, message.text, *captions]))[:MAX_TEXT])
        turn.staged = prepared.staged
        if message.imports and prepared.staged:
            turn.queue.append((Utterance(Reading("import")), False))
        if prepared.refusal:
            response, values = prepared.refusal
            turn.say(response, "refuse", **values)
        elif message.unsupported:
            turn.say("unsupported", "refuse", kind=message.unsupported)
        elif message.press is not None:
            entry = log.Entry(self._hear_button(turn, message.press), pressed=True)
        elif message.about and not message.photos and not self._replied_to(turn, message):
            turn.say("no_such_earlier_photo", "refuse")
        elif not (prepared.photos or prepared.readings or message.imports):
            turn.say("empty", "refuse")
        else:
            stored = self._keep_photos(turn, message, prepared)
            about = [] if message.photos else self._replied_to(turn, message)
            self._hear_words(turn, prepared, stored, about)
            entry = replace(entry, photos=[p for p in stored if p is not None], about=about)
        turn.blind = bool(message.photos or message.unsupported) and not turn.fresh
        heard = [said.reading for said, _ in turn.queue]
        if not heard:
            return entry
        names = [name for reading in heard for name in reading.names]
        if len(heard[0].tags) == len(entry.text.split()):
            entry = replace(entry, tags=" ".join(heard[0].tags))
        return replace(entry, intent=heard[0].intent, confidence=heard[0].confidence, names=names)

    def _hear_button(self, turn: Turn, button_id: str) -> str:
        button = frames.button(turn.db, turn.ids.chat, button_id)
        if button and button.person != turn.ids.person:
            turn.say("not_your_button", "refuse")
            return button.text
        says = turn.still_holds(button.data) if button else None
        asked = turn.question and turn.question.reply and turn.question.reply["buttons"]
        if button:
            frames.withdraw(turn.db, button.offer)
        if button and says and asked and asked[0]["id"] == button.offer:
            turn.answer_with(says)
        elif says and not says.data.get("only_while_open"):
            turn.then(says)
        else:
            turn.say("expired", "refuse")
        return button.text if button else ""

    def _keep_photos(self, turn: Turn, message: Incoming, prepared: Prepared) -> list[int | None]:
        stored: list[int | None] = []
        for attachment, seen in zip(message.photos, prepared.photos, strict=True):
            if isinstance(seen, Seen) and self._has_no_room(turn, seen):
                stored.append(None)
                if not any(reply.details.get("full") for reply in turn.replies):
                    limit = self._config.max_photos
                    turn.say("photos_full", "refuse", details={"full": True}, limit=limit)
                continue
            if isinstance(seen, Seen):
                photo = turn.knowledge.add_photo(turn.ids, seen.digest, seen.jpeg, seen.vector)
                if attachment.ref:
                    photos.link(turn.db, turn.ids.chat, attachment.ref, [photo])
                stored.append(photo)
                continue
            stored.append(None)
            which = "numbered_file" if len(message.photos) > 1 else "that_file"
            name = attachment.name or turn.wording(which, number=len(stored))
            turn.say("photo_refused", "refuse", which=name, reason=seen)
        turn.fresh = list(dict.fromkeys(photo for photo in stored if photo is not None))
        return stored

    def _has_no_room(self, turn: Turn, seen: Seen) -> bool:
        if len(turn.knowledge) < self._config.max_photos:
            return False
        return (photos.find(turn.db, turn.ids.knowledge, seen.digest) or 0) not in turn.knowledge

    def _replied_to(self, turn: Turn, message: Incoming) -> list[int]:
        linked = photos.linked(turn.db, turn.ids.chat, message.reply_to) if message.reply_to else []
        return [photo for photo in (*message.about, *linked) if photo in turn.knowledge]

    def _hear_words(
        self, turn: Turn, prepared: Prepared, stored: list[int | None], about: list[int]
    ) -> None:
        own = {stored[index] for _, index in prepared.readings if index is not None}
        rest = tuple(photo for photo in turn.fresh if photo not in own)
        for reading, index in prepared.readings:
            if index is None:
                # With a file refused or repeated, "the second one" must still be the second.
                data = {"as_sent": stored} if list(rest) != stored else {}
                # The caption of a refused file must not fall on some earlier photo.
                if rest or not stored:
                    turn.queue.append((Utterance(reading, rest or tuple(about), data), True))
            elif (photo := stored[index]) is not None:
                turn.queue.append((Utterance(reading, (photo,)), True))
        if rest and all(index is not None for _, index in prepared.readings):
            turn.queue.append((Utterance(Reading("photo"), rest), True))

    def _act(self, turn: Turn) -> None:
        running = [self._activities[frame.kind] for frame in turn.stack]
        hosts = [activity.host(turn) for activity in running if activity.host]
        for activity in self._activities.values():
            activity.overhear(turn)
        is_due = bool(turn.queue or turn.blind)
        while is_due:
            self._work_through(turn, hosts)
            for activity in self._activities.values():
                activity.react(turn)
            is_due = bool(turn.queue)
        for host in reversed(hosts):
            host.finish()

    def _work_through(self, turn: Turn, hosts: list[Host]) -> None:
        begun = self._begin(turn, None)
        while turn.queue:
            turn.said, answers = turn.queue.pop(0)
            for host in hosts:
                host.screen()
            try:
                self._rules.act(turn, turn.frame.expecting if answers else NOTHING)
            except NoSuchPhoto as error:
                turn.say("no_such_photo", "refuse", number=error.number)
            for host in hosts:
                host.observe()
            if turn.queue:
                begun = self._begin(turn, begun)
        if turn.frame is begun:
            self._activities[begun.kind].end(turn)

    def _begin(self, turn: Turn, begun: Frame | None) -> Frame:
        """Hand what is left of the message to the activity on top, which may pass it down."""
        while turn.frame is not begun:
            begun = turn.frame
            self._activities[begun.kind].begin(turn)
        return turn.frame
