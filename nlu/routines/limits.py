"""What a routine must satisfy before it is saved or run."""

from collections.abc import Iterable, Mapping

from nlu.routines.tree import (
    MOST_DEPTH,
    MOST_RUN,
    Call,
    IfAsked,
    IfSeen,
    Repeat,
    Routine,
    RoutineError,
    Steps,
    blocks,
    from_json,
    to_json,
    walk,
)


def calls(routine: Routine) -> set[str]:
    """The names of the routines that this one calls itself."""
    return {step.routine for step in walk(routine.steps) if isinstance(step, Call)}


def check(routine: Routine, others: Iterable[Routine] | Mapping[str, Routine] = ()) -> None:
    """Raise RoutineError unless `routine` may be saved beside `others`, replacing its namesake."""
    from_json(to_json(routine))
    if not routine.steps:
        raise RoutineError("A routine needs at least one step.")
    if any(blocks(step) and not any(blocks(step)) for step in walk(routine.steps)):
        raise RoutineError("A condition or a loop needs at least one step inside it.")
    rest = others.values() if isinstance(others, Mapping) else others
    known = {other.name: other for other in (*rest, routine)}
    sizes = _Sizes(known)
    sizes.of(routine.name, ())
    # A change to one routine can push those that call it past a limit.
    changed = [routine.name]
    for name in changed:
        for caller in known.values():
            if caller.name not in changed and name in calls(caller):
                changed.append(caller.name)
                try:
                    sizes.of(caller.name, ())
                except RoutineError as error:
                    raise RoutineError(f"That would break “{caller.name}”. {error}") from error


class _Sizes:
    """The depth of routines and the steps they run, through calls, each worked out once."""

    def __init__(self, known: Mapping[str | None, Routine]) -> None:
        self._known = known
        self._sizes: dict[str | None, tuple[int, int]] = {}

    def of(self, name: str | None, callers: tuple[str | None, ...]) -> tuple[int, int]:
        if name in callers:
            circle = " calls ".join(f"“{n}”" for n in (*callers[callers.index(name) :], name))
            raise RoutineError(f"That would go round in a circle: {circle}.")
        if name not in self._known:
            raise RoutineError(f"I don't know a routine called “{name}”.")
        if name not in self._sizes and len(callers) < MOST_DEPTH:
            self._sizes[name] = self._measure(self._known[name].steps, (*callers, name))
        depth, run = self._sizes.get(name, (MOST_DEPTH + 1, 0))
        if depth > MOST_DEPTH:
            raise RoutineError(f"Steps can be nested at most {MOST_DEPTH} deep, counting calls.")
        if run > MOST_RUN:
            raise RoutineError(f"That would run {run} steps, and the most is {MOST_RUN}.")
        return depth, run

    def _measure(self, steps: Steps, callers: tuple[str | None, ...]) -> tuple[int, int]:
        deepest = total = 0
        for step in steps:
            inner = [self._measure(block, callers) for block in blocks(step)]
            if isinstance(step, Call):
                inner = [self.of(step.routine, callers)]
            runs = [run for _, run in inner] or [1]
            # "Until" and "each" count one round: their number is known only as they run.
            run = max(runs) if isinstance(step, IfSeen | IfAsked) else sum(runs)
            total += run * (step.times if isinstance(step, Repeat) else 1)
            deepest = max(deepest, 1 + max((depth for depth, _ in inner), default=0))
        return deepest, total
