"""A study's hold on each message: it sets the arm, keeps to the protocol and records the data."""

import time
from dataclasses import replace

from bot.activities.lesson.fixed import ANSWER
from bot.activities.study import enrolment, learned, protocol, queries, scoring, telling
from bot.activities.study.design import Allowance
from bot.activities.study.progress import DETOURS, LESSON, Standing
from bot.activities.study.requests import RIGHTS
from bot.activities.study.telling import button, request, tell
from bot.dialogue import Turn
from bot.dialogue.permissions import Refused
from bot.intents import INTERNAL, OWN
from bot.messages import Reply
from bot.store import participants, studies
from bot.version import code_version
from policies import make_policy

# The paper's acts, and what it takes to hold a conversation at all.
_IN_TEST = frozenset(
    {"label_query", "confirmation_query", "demonstration_query", "clarification", "other"}
    | {"study", "photo", "unsure", "dont_know", "safety_query"}
)
_TEACHING = frozenset({"description", "confirmation", "rejection"})
_ALLOWED: dict[Allowance, set[str]] = {
    "switching": {"ask_less", "ask_more"},
    "challenges": {"challenges", "merge"},
    "grouping": {"grouping", "sort_pile", "stop"},
    "knowledge": {"knowledge_query", "concept_query", "photos_query", "why"},
    "managing": {"undo", "rename", "merge", "forget", "remove_photo", "alias", "kind", "note"},
    "import": {"import"},
    "lessons": {"lesson", ANSWER},
    "routines": {"routine"},
}


class Supervisor:
    """Keeps track of who is there. Within a phase, the phase does the rest."""

    def __init__(self, turn: Turn, standing: Standing) -> None:
        self.turn, self.standing = turn, standing
        #: Whether any of the message was for the activity above.
        self._spoken = any(said.reading.intent != "study" for said, _ in turn.queue)
        telling.bookmark(turn).withdrawing = False

    def screen(self) -> None:
        reading = self.turn.said.reading
        if not self.standing.has_place and not (
            reading.intent == "study" and reading.form in RIGHTS
        ):
            raise Refused("study_place_gone")
        if reading.intent != "study":
            self.turn.said = request("show")

    def observe(self) -> None:
        pass

    def finish(self) -> None:
        pass


class Phase(Supervisor):
    def __init__(self, turn: Turn, standing: Standing) -> None:
        super().__init__(turn, standing)
        self._labels = queries.labels(turn.db, turn.ids.knowledge)
        self.is_over = False
        if telling.is_on_telegram(self.standing):
            turn.numbers = studies.numbers(turn.db, self.standing.study.id, turn.ids.knowledge)

    def screen(self) -> None:
        turn, intent = self.turn, self.turn.said.reading.intent
        if not self.standing.has_place:
            super().screen()
        elif turn.permissions.allows(intent):
            return
        elif intent not in OWN and intent not in INTERNAL:
            # A label that an admin made is small talk here.
            turn.said = replace(turn.said, reading=replace(turn.said.reading, intent="other"))
        elif intent == "help" and turn.said.reading.form != "unknown":
            turn.said = request("help")
        elif self.standing.step.stage == "learning":
            turn.said = request("not_here")
        else:
            turn.said = request("not_in_test" if intent in _TEACHING else "only_the_test")

    def finish(self) -> None:
        turn, standing = self.turn, self.standing
        if self._spoken:
            now = queries.labels(turn.db, turn.ids.knowledge)
            place = (turn.id, turn.ids.person, standing.sitting_id, standing.step.stage)
            queries.add_turn(turn.db, *place, now - self._labels, self._labels - now)
        if self.is_over:
            protocol.advance(turn, standing)

    def _end(self) -> None:
        self.is_over, self.turn.policy = True, make_policy("passive")
        self.turn.queue.clear()


class Learning(Phase):
    def __init__(self, turn: Turn, standing: Standing) -> None:
        super().__init__(turn, standing)
        design = self.standing.design
        arm = design.arm(self.standing.sitting.arm)
        turn.policy = learned.policy_of(arm, studies.policies(turn.db, self.standing.study.id))
        skills = _IN_TEST.union(_TEACHING, *(_ALLOWED.get(more, ()) for more in design.allow))
        turn.permissions = replace(turn.permissions, only=skills)
        self._offers_to_finish = False

    def screen(self) -> None:
        turn, learning = self.turn, self.standing.design.learning
        reading = turn.said.reading
        enough = len(turn.knowledge.learner.counts) >= learning.classes
        # "That's all" and "stop" may mean that teaching is over, so they get a button for that.
        vague = reading.intent in ("stop", "other", "unsure") and not turn.fresh
        busy = any(frame.kind in DETOURS for frame in turn.stack)
        self._offers_to_finish = vague and enough and not (busy or learning.budget)
        if reading.intent == "stop" and not turn.permissions.allows("stop"):
            turn.said = replace(turn.said, reading=replace(reading, intent="dont_know"))
        super().screen()
        is_lesson = turn.said.reading.intent == "lesson" and turn.frame.kind != "lesson"
        if is_lesson and len(turn.knowledge.learner.counts) < 2:
            raise Refused("study_too_soon_for_lesson")
        wants_to_finish = turn.said.reading.intent == "study" and turn.said.reading.form == "done"
        if wants_to_finish and enough and not learning.budget:
            turn.said = request("nothing")
            self._end()

    def observe(self) -> None:
        learning, known = self.standing.design.learning, self.turn.knowledge
        if not learning.budget:
            return
        left = learning.budget - len(known.named)
        had = learning.budget - sum(truth for _, _, truth in self._labels)
        if left < 0:
            raise Refused("study_over_budget", left=had)
        if learning.classes - len(known.learner.counts) > left:
            raise Refused("study_keep_budget", left=had, classes=learning.classes)
        if not left:
            self._end()

    def finish(self) -> None:
        if self._offers_to_finish and not self.is_over:
            tell(self.turn, "or_finish", button("finish", "done"))
        super().finish()


class Testing(Phase):
    def __init__(self, turn: Turn, standing: Standing) -> None:
        super().__init__(turn, standing)
        turn.policy = make_policy("passive")
        turn.permissions = replace(turn.permissions, may_learn=False, only=_IN_TEST)
        self._seen = len(turn.replies)
        self._remarks: list[str] = []
        self._has_news = False

    def screen(self) -> None:
        reading = self.turn.said.reading
        if reading.intent == "study":
            self._has_news |= reading.form in ("right", "wrong")
        elif queries.unjudged(self.turn.db, self.standing.sitting_id):
            raise Refused("study_judge_first")
        super().screen()

    def observe(self) -> None:
        answers = [reply for reply in self.turn.replies[self._seen :] if reply.act == "answer"]
        self._seen = len(self.turn.replies)
        for reply in answers:
            self._count(reply)
        if answers:
            # Nothing that is said next corrects an answer.
            self.turn.frame.question = None

    def finish(self) -> None:
        turn, standing = self.turn, self.standing
        for remark in dict.fromkeys(self._remarks):
            tell(turn, remark)
        waiting = queries.unjudged(turn.db, standing.sitting_id)
        if (
            waiting
            and self.standing.has_place
            and not turn.said.reading.form.startswith("withdraw")
        ):
            verdicts = (button(word, word, query=waiting) for word in ("right", "wrong"))
            tell(turn, "was_it_right", *verdicts)
        elif not waiting and all(done >= wanted for done, wanted in standing.checklist().values()):
            self.is_over = self._has_news
        elif self._has_news and telling.is_on_telegram(standing):
            telling.show_checklist(turn, standing)
        super().finish()

    def _count(self, reply: Reply) -> None:
        turn, standing = self.turn, self.standing
        try:
            query = scoring.query_of(standing, turn.knowledge, reply)
        except scoring.Uncounted as reason:
            self._remarks.append(str(reason))
            return
        done, wanted = standing.checklist().get(query.kind, (0, 0))
        if done >= wanted:
            self._remarks.append("uncounted_kind")
        elif queries.was_asked(turn.db, standing.sitting_id, query):
            self._remarks.append("uncounted_repeat")
        elif queries.unjudged(turn.db, standing.sitting_id):
            self._remarks.append("uncounted_several")
        else:
            queries.add_query(turn.db, turn.id, turn.ids.person, standing.sitting_id, query)
            self._has_news = True


class Lesson(Supervisor):
    """The lesson above does the teaching and the testing, and nothing else is let through."""

    def __init__(self, turn: Turn, standing: Standing) -> None:
        super().__init__(turn, standing)
        only = frozenset({"study", ANSWER})
        turn.permissions = replace(turn.permissions, may_learn=False, only=only)
        self._before = self.standing.lesson()

    def screen(self) -> None:
        if not self.standing.has_place:
            super().screen()
        elif not self.turn.permissions.allows(self.turn.said.reading.intent):
            self.turn.said = request("only_the_lesson")

    def finish(self) -> None:
        turn, standing, now = self.turn, self.standing, self.standing.lesson()
        if self._spoken:
            place = (turn.id, turn.ids.person, standing.sitting_id, self._before.phase)
            queries.add_turn(turn.db, *place, (), ())
        if now == self._before:
            return
        # The page drops earlier photos, so that the test cannot be answered by scrolling back.
        telling.bookmark(turn).since = turn.id
        is_over = turn.frame is turn.stack[0]
        if is_over or now.phase != self._before.phase:
            queries.end_phase(turn.db, standing.sitting_id, self._before.phase)
        if is_over:
            protocol.advance(turn, standing)


def host(turn: Turn) -> Supervisor:
    hosts = {"learning": Learning, "testing": Testing, LESSON: Lesson}
    standing = _greet(turn)
    return hosts.get(standing.step.stage, Supervisor)(turn, standing)


def _greet(turn: Turn) -> Standing:
    """Note that they are here, with which code, and seat them again if they had timed out."""
    participant = participants.of_person(turn.db, turn.ids.person)
    assert participant is not None
    if participant.status == "completed":
        return Standing(turn.db, participant)
    versions = list(dict.fromkeys([*participant.versions, code_version()]))
    participant = participants.update(
        turn.db, participant.id, seen_at=time.time(), versions=versions
    )
    if participant.status == "timed_out":
        study = studies.get(turn.db, participant.study_id)
        participant = enrolment.seat(turn.db, study, participant) or participant
    return Standing(turn.db, participant)
