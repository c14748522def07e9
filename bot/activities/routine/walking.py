"""The interpreter. It walks the typed tree until a step needs the person, or the turn is full.

A step that waits has changed nothing, so walking again simply asks again.
"""

from copy import deepcopy
from typing import Any

from bot.activities.lesson import queries
from bot.activities.lesson.progress import show_progress
from bot.activities.routine import nesting, seeing, starting
from bot.activities.routine.state import Place, ask, request, sheet_of
from bot.activities.teaching.answering import show_example
from bot.activities.teaching.guessing import say_what_they_are
from bot.activities.teaching.scene import put_on_show
from bot.activities.teaching.showing import list_concepts
from bot.activities.teaching.wording import ask_choice, saying
from bot.dialogue import Choice, Turn, Utterance
from nlu import Mention, Reading
from nlu.routines import describe, from_json, tree
from nlu.routines.tree import MOST_DEPTH, Step, Steps, blocks, walk
from nlu.safety import touches_safety

#: A run stops to ask whether to go on once a turn has this many replies, or has taken these steps.
MOST_REPLIES, MOST_MOVES = 12, 2000
_ITS_NAME = {"its name", "it's name", "their name", "their names", "the name"}
# What a study must allow for each.
_INTENTS: dict[type, str] = {
    tree.ListThings: "knowledge_query",
    tree.Progress: "progress",
    tree.Quiz: "lesson",
    tree.Lesson: "lesson",
}


class Walker:
    def __init__(self, turn: Turn) -> None:
        self._turn, self._run, self._frame = turn, sheet_of(turn), turn.frame
        self._trees = {name: from_json(data) for name, data in self._run.trees.items()}

    def go(self) -> None:
        turn, run = self._turn, self._run
        if run.opening:
            turn.say("name", details={"running": run.name}, name=run.opening)
            run.opening = ""
        moves = 0
        while run.places:
            steps = self._steps(self._place)
            if self._place["at"] >= len(steps):
                run.places.pop()
            elif run.answer is None and (len(turn.replies) >= MOST_REPLIES or moves > MOST_MOVES):
                ask(turn, "routine_more", ["continue", "stop"])
            else:
                answer, run.answer, moves = run.answer, None, moves + 1
                self._take(steps[self._place["at"]], answer)
            if turn.frame is not self._frame or turn.question or turn.queue:
                return
        self._end()

    @property
    def _place(self) -> Place:
        return self._run.places[-1]

    def _steps(self, place: Place) -> Steps:
        steps = self._trees[place["routine"]].steps
        for step, block in place["path"]:
            steps = blocks(steps[step])[block]
        return steps

    def _next(self) -> None:
        self._place["at"] += 1
        self._place["round"], self._place["things"] = 0, []

    def _enter(self, block: int, again: bool = False, thing: str | None = None) -> None:
        """Go into a block of this step. Afterwards come back to the step `again`, or move on."""
        place = self._place
        path = [*place["path"], [place["at"], block]]
        place["round"] += 1
        if not again:
            self._next()
        self._run.places.append(starting.place_in(place["routine"], path, thing or place["thing"]))

    def _go_round(self, thing: str | None = None) -> None:
        """A photo that one round asked for is not the next round's."""
        place, run = self._place, self._run
        if not place["round"]:
            place["photo"] = run.photo
        elif run.photo != place["photo"]:
            run.photo = run.seen = None
        self._enter(0, again=True, thing=thing)

    def _take(self, step: Step, answer: str | None) -> None:
        turn, rounds = self._turn, self._place["round"]
        if self._is_left_out(step):
            self._next()
            return
        match step:
            case tree.Repeat(times, (tree.Quiz(subject),)) if self._may(step.steps[0]):
                self._lesson(subject, times, answer)
            case tree.Repeat(times) if rounds < times:
                self._go_round()
            case tree.Repeat():
                self._next()
            case tree.Quiz(subject) | tree.Lesson(subject) if self._may(step):
                self._lesson(subject, 1 if isinstance(step, tree.Quiz) else None, answer)
            case tree.Until() if not rounds or answer == "no":
                self._go_round()
            case tree.Until() if answer == "yes":
                self._next()
            case tree.Until(words) | tree.IfAsked(words) if answer not in ("yes", "no"):
                ask(turn, "routine_condition", ["yes", "no", "stop"], words=words, lead=self._lead)
            case tree.IfAsked():
                self._enter(0 if answer == "yes" else 1)
            case tree.IfSeen():
                self._branch_on_sight(step, answer)
            case tree.Each():
                self._each(step, answer)
            case tree.Together():
                self._together(step, answer)
            case tree.Call(name):
                self._call(name)
            case tree.Manual(text):
                self._check_off("routine_yours", answer, text=text, lead=self._lead)
            case tree.AskPhoto() | tree.Identify():
                self._look(step, answer)
            case _:
                self._use_skill(step)
                self._next()

    def _may(self, step: Step) -> bool:
        return type(step) not in _INTENTS or self._turn.permissions.allows(_INTENTS[type(step)])

    def _is_left_out(self, step: Step) -> bool:
        """Among plain commands, Tutee has already said that it cannot do these."""
        leaves = (each for each in walk((step,)) if not blocks(each))
        return self._are_commands and all(isinstance(each, tree.Manual) for each in leaves)

    @property
    def _are_commands(self) -> bool:
        return not self._place["routine"]

    @property
    def _lead(self) -> str:
        thing = self._place["thing"]
        return self._turn.wording("routine_for_thing", name=thing) if thing else ""

    def _use_skill(self, step: Step) -> None:
        turn, known = self._turn, self._turn.knowledge
        current = self._place["thing"] or self._run.seen
        if not self._may(step):
            turn.say("routine_not_here", step=describe(step))
        elif isinstance(step, tree.Say):
            is_name = current and step.text.lower() in _ITS_NAME
            turn.say("name", name=current if is_name else self._lead + step.text)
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

    def _check_off(self, response: str, answer: str | None, **values: Any) -> None:
        if answer not in ("done", "skip"):
            ask(self._turn, response, ["done", "skip", "stop"], **values)
            return
        kept = ("places", "done", "skipped", "photo", "identified", "seen")
        self._run.before = {name: deepcopy(getattr(self._run, name)) for name in kept}
        self._run.done += answer == "done"
        self._run.skipped += answer == "skip"
        self._next()

    def _call(self, name: str) -> None:
        thing = self._place["thing"]
        self._next()
        if name not in self._trees:
            self._turn.say("routine_call_gone", name=name)
        elif len(self._run.places) >= MOST_DEPTH:
            # Saving refuses this, but an undo can bring back a routine that no longer fits.
            self._turn.say("routine_too_deep", "refuse", name=name, limit=MOST_DEPTH)
            self._run.places.clear()
        else:
            self._run.places.append(starting.place_in(name, [], thing))

    def _each(self, step: tree.Each, answer: str | None) -> None:
        known, place = self._turn.knowledge, self._place
        if not place["round"]:
            meant = known.vocabulary.answering_to(step.kind) if step.kind else known.concepts
            place["things"] = sorted((known.concepts[c].name for c in meant), key=str.casefold)
            if not place["things"]:
                response = "never_taught" if step.kind else "routine_no_things"
                self._turn.say(response, lead="", thing=f"“{step.kind}”")
        if not place["things"]:
            self._next()
        elif step.steps == (tree.Quiz(),) and self._may(tree.Quiz()):
            # A quiz on one thing would be its own answer.
            self._lesson(step.kind, len(place["things"]), answer)
        else:
            self._go_round(place["things"].pop(0))

    def _together(self, step: tree.Together, answer: str | None) -> None:
        """Show the branches side by side, do Tutee's, and then wait for the person's as one."""
        turn, rounds = self._turn, self._place["round"]
        theirs = [b for b in step.branches if all(isinstance(each, tree.Manual) for each in b)]
        others = [at for at, branch in enumerate(step.branches) if branch not in theirs]
        if rounds < len(others):
            if not (rounds or self._are_commands):
                turn.say("routine_together", lines=self._beside(step.branches), lead=self._lead)
            self._enter(others[rounds], again=True)
        elif self._are_commands or not any(theirs):
            self._next()
        else:
            response = "routine_meanwhile" if others else "routine_together"
            self._check_off(response, answer, lines=self._beside(tuple(theirs)), lead=self._lead)

    def _beside(self, branches: tuple[Steps, ...]) -> str:
        return "\n".join("‖ " + " → ".join(map(describe, walk(branch))) for branch in branches)

    def _lesson(self, subject: str | None, questions: int | None, answer: str | None) -> None:
        """Have a lesson given, or a quiz of so many questions, and move on once it is over."""
        turn, run, place = self._turn, self._run, self._place
        is_over = run.lesson and queries.lesson(turn.db, run.lesson).status != "open"
        if answer == "skip" or (place["round"] and is_over):
            self._next()
        elif place["round"] and answer != "continue":
            ask(turn, "routine_lesson_waits", ["continue", "skip", "stop"])
        elif place["round"] and run.lesson:
            turn.then(Utterance(Reading("lesson", form="resume"), data={"lesson": run.lesson}))
        else:
            place["round"], run.lesson, run.waited, run.before = 1, None, True, {}
            names = (Mention(subject),) if subject else ()
            reading = Reading("lesson", form="quiz" if questions else "", mentions=names)
            turn.then(Utterance(reading, data={"questions": questions}))

    def _photo(self, answer: str | None, new: bool = False) -> int | None:
        """The run's photo. Without one, ask for it, or pass over the step if they would rather."""
        turn, run = self._turn, self._run
        if run.photo is not None and run.photo in turn.knowledge and (answer == "photo" or not new):
            return run.photo
        if answer == "skip":
            self._next()
        else:
            ask(turn, "routine_send_photo", ["skip", "stop"], photo=True, lead=self._lead)
        return None

    def _look(self, step: Step, answer: str | None) -> None:
        asks = isinstance(step, tree.AskPhoto)
        if (photo := self._photo(answer, new=asks or self._run.identified)) is not None:
            self._next()
            if not asks:
                self._identify(photo)

    def _identify(self, photo: int) -> None:
        turn, run = self._turn, self._run
        with nesting.as_teaching(turn):
            put_on_show(turn, [photo])
            say_what_they_are(turn, [photo])
        concept = seeing.recognised(turn, photo)
        run.seen = None if concept is None else turn.knowledge.concepts[concept].name
        run.identified = True
        # What a triggered run sees triggers nothing, so no two can keep each other going.
        if not any(getattr(frame.state, "triggered", False) for frame in turn.stack):
            starting.on_seeing(turn, [photo])

    def _branch_on_sight(self, step: tree.IfSeen, answer: str | None) -> None:
        turn, run, known = self._turn, self._run, self._turn.knowledge
        meant, thing = known.vocabulary.answering_to(step.thing), self._place["thing"]
        if answer in ("yes", "no"):
            self._enter(int((answer == "yes") == step.negated))
        elif thing and not self._has_own_photo:
            self._enter(int((known.vocabulary.find(thing) in meant) == step.negated))
        elif (photo := self._photo(answer)) is None:
            return
        elif (concept := seeing.recognised(turn, photo)) is None or not meant:
            with nesting.as_teaching(turn):
                put_on_show(turn, [photo])  # So that "it's a nettle" names it.
            response = "routine_cannot_tell" if meant else "routine_never_taught"
            ask(turn, response, ["yes", "no", "stop"], photos=[photo], name=step.thing)
        else:
            self._enter(int((concept in meant) == step.negated))
            if run.seen is None:
                self._identify(photo)

    @property
    def _has_own_photo(self) -> bool:
        """Whether an earlier step of this list took a photo, which "it" then means."""
        earlier = self._steps(self._place)[: self._place["at"]]
        return any(isinstance(step, tree.AskPhoto | tree.Identify) for step in earlier)

    def _end(self) -> None:
        turn, run = self._turn, self._run
        if run.name and (run.waited or not run.triggered):
            turn.say("routine_over", name=run.name)
            if run.done or run.skipped:
                turn.add("routine_tally", done=run.done, skipped=run.skipped)
        nesting.close_frame(turn)
        if not run.name:
            commands = run.trees[""]
            choices = [
                Choice("routine_save_them", request("draft", tree=commands)),
                Choice("no_thanks", saying("other")),
            ]
            ask_choice(turn, "routine_offer", choices, optional=True)
            assert turn.question
            turn.question.data["routine"] = commands
