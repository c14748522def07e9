"""Where a run stands in its trees, and the ways to move from there."""

from bot.activities.routine.state import Place, Sheet
from bot.activities.teaching.following import with_names
from bot.knowledge import Knowledge
from nlu.routines import from_json
from nlu.routines.tree import Steps, blocks


def place_in(routine: str, path: list[list[int]], thing: str | None) -> Place:
    return Place(routine=routine, path=path, at=0, round=0, things=[], photo=None, thing=thing)


class Cursor:
    """All that it changes is in the sheet, and so outlasts the turn."""

    def __init__(self, run: Sheet, known: Knowledge) -> None:
        self.run, self._known = run, known
        self._trees = {
            name: with_names(from_json(data), self.called, known.vocabulary)
            for name, data in run.trees.items()
        }

    def called(self, word: str) -> str:
        """What the thing that this word meant, when the run first asked, is called now."""
        meant, was = self._known.vocabulary.answering_to(word), self.run.meant.get(word)
        if was is not None and was in self._known.concepts and was not in meant:
            return self._known.concepts[was].name
        if was is None and len(meant) == 1:
            self.run.meant[word] = meant[0]
        return word

    def name_of(self, concept: int) -> str:
        """For the run to keep, and to read back through `called`."""
        name = self._known.concepts[concept].name
        self.run.meant[name] = concept
        return name

    @property
    def thing(self) -> str | None:
        """The current thing of the loop that the place is in."""
        thing = self.place["thing"]
        return thing and self.called(thing)

    @property
    def place(self) -> Place:
        return self.run.places[-1]

    @property
    def steps(self) -> Steps:
        """The list that the place is in."""
        steps = self._trees[self.place["routine"]].steps
        for step, block in self.place["path"]:
            steps = blocks(steps[step])[block]
        return steps

    def next(self) -> None:
        self.place["at"] += 1
        self.place["round"], self.place["things"] = 0, []

    def enter(self, block: int, again: bool = False, thing: str | None = None) -> None:
        """Go into a block of this step. Afterwards come back to the step `again`, or move on."""
        place = self.place
        path = [*place["path"], [place["at"], block]]
        place["round"] += 1
        if not again:
            self.next()
        self.run.places.append(place_in(place["routine"], path, thing or place["thing"]))

    def go_round(self, thing: str | None = None) -> None:
        """A photo that one round asked for is not the next round's."""
        place, run = self.place, self.run
        if not place["round"]:
            place["photo"] = run.photo
        elif run.photo != place["photo"]:
            run.photo = run.seen = None
        self.enter(0, again=True, thing=thing)
