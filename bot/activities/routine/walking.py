"""The interpreter. It walks the typed tree until a step needs the person, or the turn is full.

A step that waits has changed nothing, so walking again simply asks again.
"""

from copy import deepcopy
from typing import Any

from bot.activities.routine import nesting
from bot.activities.routine.cursor import Cursor, place_in
from bot.activities.routine.performing import Performer
from bot.activities.routine.state import KIND, ask, request, sheet_of
from bot.activities.teaching.wording import ask_choice, saying
from bot.dialogue import Choice, Turn
from nlu.routines import describe, tree
from nlu.routines.tree import MOST_DEPTH, Step, Steps, blocks, walk

#: A run stops to ask whether to go on once a turn has this many replies, or has taken these steps.
MOST_REPLIES, MOST_MOVES = 12, 2000


class Walker:
    def __init__(self, turn: Turn) -> None:
        self._turn, self._run, self._frame = turn, sheet_of(turn), turn.frame
        self._at = Cursor(self._run, turn.knowledge)
        self._do = Performer(turn, self._at)

    def go(self) -> None:
        turn, run = self._turn, self._run
        if run.opening:
            turn.say("name", details={"running": run.name}, name=run.opening)
            run.opening = ""
        moves = 0
        while run.places:
            steps = self._at.steps
            if self._at.place["at"] >= len(steps):
                run.places.pop()
            elif run.answer is None and (len(turn.replies) >= MOST_REPLIES or moves > MOST_MOVES):
                ask(turn, "routine_more", ["continue", "stop"])
            else:
                answer, run.answer, moves = run.answer, None, moves + 1
                self._take(steps[self._at.place["at"]], answer)
            if turn.frame is not self._frame or turn.question or turn.queue:
                return
        self._end()

    def _take(self, step: Step, answer: str | None) -> None:
        turn, rounds = self._turn, self._at.place["round"]
        if self._is_left_out(step):
            self._at.next()
            return
        match step:
            case tree.Repeat(times, (tree.Quiz(subject),)) if self._do.may(step.steps[0]):
                self._do.lesson(subject, times, answer)
            case tree.Repeat(times) if rounds < times:
                self._at.go_round()
            case tree.Repeat():
                self._at.next()
            case tree.Quiz(subject) | tree.Lesson(subject) if self._do.may(step):
                self._do.lesson(subject, 1 if isinstance(step, tree.Quiz) else None, answer)
            case tree.Until() if not rounds or answer == "no":
                self._at.go_round()
            case tree.Until() if answer == "yes":
                self._at.next()
            case tree.Until(words) | tree.IfAsked(words) if answer not in ("yes", "no"):
                ask(
                    turn,
                    "routine_condition",
                    ["yes", "no", "stop"],
                    words=words,
                    lead=self._do.lead,
                )
            case tree.IfAsked():
                self._at.enter(0 if answer == "yes" else 1)
            case tree.IfSeen():
                self._do.branch_on_sight(step, answer)
            case tree.Each():
                self._each(step, answer)
            case tree.Together():
                self._together(step, answer)
            case tree.Call(name):
                self._call(name)
            case tree.Manual(text):
                self._check_off("routine_yours", answer, text=text, lead=self._do.lead)
            case tree.AskPhoto() | tree.Identify():
                self._do.look(step, answer)
            case _:
                self._do.use_skill(step)
                self._at.next()

    def _is_left_out(self, step: Step) -> bool:
        """Among plain commands, Tutee has already said that it cannot do these."""
        leaves = (each for each in walk((step,)) if not blocks(each))
        return self._are_commands and all(isinstance(each, tree.Manual) for each in leaves)

    @property
    def _are_commands(self) -> bool:
        return not self._at.place["routine"]

    def _check_off(self, response: str, answer: str | None, **values: Any) -> None:
        if answer not in ("done", "skip"):
            ask(self._turn, response, ["done", "skip", "stop"], **values)
            return
        kept = ("places", "done", "skipped", "photo", "identified", "seen")
        self._run.before = {name: deepcopy(getattr(self._run, name)) for name in kept}
        self._run.done += answer == "done"
        self._run.skipped += answer == "skip"
        self._at.next()

    def _call(self, name: str) -> None:
        thing = self._at.place["thing"]
        self._at.next()
        if name not in self._run.trees:
            self._turn.say("routine_call_gone", name=name)
        elif len(self._run.places) >= MOST_DEPTH:
            # Saving refuses this, but an undo can bring back a routine that no longer fits.
            self._turn.say("routine_too_deep", "refuse", name=name, limit=MOST_DEPTH)
            self._run.places.clear()
        else:
            self._run.places.append(place_in(name, [], thing))

    def _each(self, step: tree.Each, answer: str | None) -> None:
        known, place = self._turn.knowledge, self._at.place
        if not place["round"]:
            meant = known.vocabulary.answering_to(step.kind) if step.kind else known.concepts
            place["things"] = sorted(map(self._at.name_of, meant), key=str.casefold)
            if not place["things"]:
                response = "never_taught" if step.kind else "routine_no_things"
                self._turn.say(response, lead="", thing=f"“{step.kind}”")
        if not place["things"]:
            self._at.next()
        elif step.steps == (tree.Quiz(),) and self._do.may(tree.Quiz()):
            # A quiz on one thing would be its own answer.
            self._do.lesson(step.kind, len(place["things"]), answer)
        else:
            self._at.go_round(place["things"].pop(0))

    def _together(self, step: tree.Together, answer: str | None) -> None:
        """Show the branches side by side, do Tutee's, and then wait for the person's as one."""
        turn, rounds = self._turn, self._at.place["round"]
        theirs = [b for b in step.branches if all(isinstance(each, tree.Manual) for each in b)]
        others = [at for at, branch in enumerate(step.branches) if branch not in theirs]
        if rounds < len(others):
            if not (rounds or self._are_commands):
                turn.say("routine_together", lines=self._beside(step.branches), lead=self._do.lead)
            self._at.enter(others[rounds], again=True)
        elif self._are_commands or not any(theirs):
            self._at.next()
        else:
            response = "routine_meanwhile" if others else "routine_together"
            self._check_off(response, answer, lines=self._beside(tuple(theirs)), lead=self._do.lead)

    def _beside(self, branches: tuple[Steps, ...]) -> str:
        return "\n".join("‖ " + " → ".join(map(describe, walk(branch))) for branch in branches)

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
            turn.question.data[KIND] = commands
