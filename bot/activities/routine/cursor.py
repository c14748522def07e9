"""Where a run stands in its trees, and the ways to move from there."""

from bot.activities.routine.state import Place, Sheet
from nlu.routines import from_json
from nlu.routines.tree import Steps, blocks


def place_in(routine: str, path: list[list[int]], thing: str | None) -> Place:
    return Place(routine=routine, path=path, at=0, round=0, things=[], photo=None, thing=thing)


class Cursor:
    """All that it changes is in the sheet, and so outlasts the turn."""

    def __init__(self, run: Sheet) -> None:
        self.run = run
        self._trees = {name: from_json(data) for name, data in run.trees.items()}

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
