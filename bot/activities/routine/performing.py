"""The steps that Tutee does itself, each by a skill of teaching or of lessons."""

from bot.activities.lesson.progress import show_progress
from bot.activities.routine import nesting, seeing, starting
from bot.activities.routine.cursor import Cursor
from bot.activities.routine.state import ask, lesson_is_over
from bot.activities.teaching.answering import show_example
from bot.activities.teaching.guessing import say_what_they_are
from bot.activities.teaching.scene import put_on_show
from bot.activities.teaching.showing import list_concepts
from bot.dialogue import Turn, Utterance
from nlu import Mention, Reading
from nlu.routines import describe, tree
from nlu.routines.tree import Step
from nlu.safety import touches_safety

_ITS_NAME = {"its name", "it's name", "their name", "their names", "the name"}
# What a study must allow for each.
_INTENTS: dict[type, str] = {
    tree.ListThings: "knowledge_query",
    tree.Progress: "progress",
    tree.Quiz: "lesson",
    tree.Lesson: "lesson",
}


class Performer:
    def __init__(self, turn: Turn, at: Cursor) -> None:
        self._turn, self._at, self._run = turn, at, at.run

    @property
    def lead(self) -> str:
        thing = self._at.thing
        return self._turn.wording("routine_for_thing", name=thing) if thing else ""

    def may(self, step: Step) -> bool:
        return type(step) not in _INTENTS or self._turn.permissions.allows(_INTENTS[type(step)])

    def use_skill(self, step: Step) -> None:
        turn, known = self._turn, self._turn.knowledge
        current = self._at.thing or (self._run.seen and self._at.called(self._run.seen))
        if not self.may(step):
            turn.say("routine_not_here", step=describe(step))
        elif isinstance(step, tree.Say):
            is_name = current and step.text.lower() in _ITS_NAME
            turn.say("name", name=current if is_name else self.lead + step.text)
            if self._run.photo and touches_safety(step.text):
                turn.add("note_caution")
        elif isinstance(step, tree.Show):
            name = step.thing or current
            meant = known.vocabulary.answering_to(name) if name else []
            if concepts := [concept for concept in meant if concept in known.learner.counts]:
                with nesting.as_teaching(turn):
                    show_example(turn, concepts)
            else:
                response = "never_taught" if name else "routine_nothing_to_show"
                turn.say(response, lead="", thing=f"“{name}”")
        else:
            with nesting.as_teaching(turn):
                (list_concepts if isinstance(step, tree.ListThings) else show_progress)(turn)

    def lesson(self, subject: str | None, questions: int | None, answer: str | None) -> None:
        """Have a lesson given, or a quiz of so many questions, and move on once it is over."""
        turn, run, place = self._turn, self._run, self._at.place
        if answer == "skip" or (place["round"] and lesson_is_over(turn, run)):
            run.lesson, run.interruptions = None, 0
            self._at.next()
        elif place["round"] and answer != "continue":
            ask(turn, "routine_lesson_waits", ["continue", "skip", "stop"])
        elif place["round"] and run.lesson:
            turn.then(Utterance(Reading("lesson", form="resume"), data={"lesson": run.lesson}))
        else:
            place["round"], run.lesson, run.waited, run.before = 1, None, True, {}
            names = (Mention(subject),) if subject else ()
            reading = Reading("lesson", form="quiz" if questions else "", mentions=names)
            turn.then(Utterance(reading, data={"questions": questions}))

    def look(self, step: Step, answer: str | None) -> None:
        asks = isinstance(step, tree.AskPhoto)
        if (photo := self._photo(answer, new=asks or self._run.identified)) is not None:
            self._at.next()
            if not asks:
                self._identify(photo)

    def branch_on_sight(self, step: tree.IfSeen, answer: str | None) -> None:
        turn, run, known = self._turn, self._run, self._turn.knowledge
        meant, thing = known.vocabulary.answering_to(step.thing), self._at.thing
        if answer in ("yes", "no"):
            self._at.enter(int((answer == "yes") == step.negated))
        elif thing and not self._has_own_photo:
            self._at.enter(int((known.vocabulary.find(thing) in meant) == step.negated))
        elif (photo := self._photo(answer)) is None:
            return
        elif (concept := seeing.recognised(turn, photo)) is None or not meant:
            with nesting.as_teaching(turn):
                put_on_show(turn, [photo])  # So that "it's a nettle" names it.
            response = "routine_cannot_tell" if meant else "routine_never_taught"
            ask(turn, response, ["yes", "no", "stop"], photos=[photo], name=step.thing)
        else:
            self._at.enter(int((concept in meant) == step.negated))
            if run.seen is None:
                self._identify(photo)

    def _photo(self, answer: str | None, new: bool = False) -> int | None:
        """The run's photo. Without one, ask for it, or pass over the step if they would rather."""
        turn, run = self._turn, self._run
        if run.photo is not None and run.photo in turn.knowledge and (answer == "photo" or not new):
            return run.photo
        if answer == "skip":
            self._at.next()
        else:
            ask(turn, "routine_send_photo", ["skip", "stop"], photo=True, lead=self.lead)
        return None

    def _identify(self, photo: int) -> None:
        turn, run = self._turn, self._run
        with nesting.as_teaching(turn):
            put_on_show(turn, [photo])
            say_what_they_are(turn, [photo])
        concept = seeing.recognised(turn, photo)
        run.seen = None if concept is None else self._at.name_of(concept)
        run.identified = True
        # What a triggered run sees triggers nothing, so no two can keep each other going.
        if not any(getattr(frame.state, "triggered", False) for frame in turn.stack):
            starting.on_seeing(turn, [photo])

    @property
    def _has_own_photo(self) -> bool:
        """Whether an earlier step of this list took a photo, which "it" then means."""
        earlier = self._at.steps[: self._at.place["at"]]
        return any(isinstance(step, tree.AskPhoto | tree.Identify) for step in earlier)
