"""From clauses to the tree: a keyword opens a condition or loop, and gaps set its extent."""

from dataclasses import replace

from nlu.routines import clauses, tree, wording
from nlu.routines.clauses import Clause, Gap
from nlu.routines.skills import Known, bind, condition, imperative, kind_of, repeated
from nlu.routines.tree import Step, Steps

# Past the limit that `check` enforces, so that a routine too deep is refused and not flattened.
_DEEPEST = tree.MOST_DEPTH + 2
_LOOK_AHEAD = 12


def read_steps(text: str, known: Known) -> Steps:
    found = [clause for clause in clauses.split(text, known) if not _is_idle(clause)]
    return _Parser(found, known).block(None, 0)


def _is_idle(clause: Clause) -> bool:
    if clause.kind in ("if", "until", "while", "before", "after"):
        return not wording.trim(clause.text)
    return clause.kind == "act" and bool(
        wording.whole("chatter", clause.text[: clauses.SIGHT]) or not imperative(clause.text)
    )


class _Parser:
    def __init__(self, found: list[Clause], known: Known) -> None:
        self._clauses, self._known, self._at = found, known, 0

    def block(self, head: Clause | None, depth: int) -> Steps:
        """The steps that belong to `head`, or all that are left."""
        steps: list[Step] = []
        # Where the last sentence began, which is what "repeat that" goes back to.
        sentence, first = 0, self._peek()
        while depth <= _DEEPEST and first and (clause := self._peek()):
            if head and self._ends(head, first, clause, steps):
                break
            self._at += 1
            before = len(steps)
            self._take(clause, steps, sentence, depth)
            if clause.gap >= Gap.LINE and len(steps) > before:
                sentence = before
            sentence = min(sentence, max(len(steps) - 1, 0))
        return tuple(steps)

    def _peek(self, ahead: int = 0) -> Clause | None:
        place = self._at + ahead
        return self._clauses[place] if place < len(self._clauses) else None

    def _ends(self, head: Clause, first: Clause, clause: Clause, steps: list[Step]) -> bool:
        if clause.kind == "else":
            return True
        if not steps:
            return False
        if head.kind == "if" and self._else_follows():
            return False
        if clause.gap == Gap.LINE:
            # A heading on a line of its own takes the lines under it.
            return not (first.gap == Gap.LINE and head.gap != Gap.LINE and head.kind != "if")
        if clause.gap == Gap.STOP:
            return not (head.kind == "each" and clause.kind == "if")
        if clause.gap == Gap.THEN and wording.whole("summing", imperative(clause.text)):
            return True
        if clause.close and head.kind != "until" and (head.kind, head.gap) != ("if", Gap.COMMA):
            return head.kind == "else"
        if head.kind in ("if", "else"):
            listed = clause.gap == Gap.COMMA and head.kind == "if" and head.gap == Gap.COMMA
            return clause.gap == Gap.THEN or listed or (clause.kind == "if" and clause.gap > 0)
        if clause.gap != Gap.THEN:
            return False
        if head.kind == "each":
            return not wording.within("referring", clause.text)
        # For one step alone people put the count after it.
        return len(steps) > 1 or head.kind != "repeat"

    def _else_follows(self) -> bool:
        for ahead in range(_LOOK_AHEAD):
            clause = self._peek(ahead)
            if not clause or clause.kind in ("if", "else"):
                return bool(clause and clause.kind == "else")
        return False

    def _leads(self, clause: Clause, steps: list[Step]) -> bool:
        """Whether its steps follow, as in "if it rains, go", and not "go if it rains"."""
        following = self._peek()
        if not steps or not following or following.kind == "else":
            return not steps
        if clause.gap == Gap.NONE:
            return following.gap == Gap.NONE and following.kind == "act"
        if clause.kind == "if":
            return following.gap != Gap.STOP
        listed = following.gap == Gap.LINE and clause.kind in ("repeat", "each")
        if clause.kind == "each" and following.gap == Gap.AND:
            return True
        return following.gap in (Gap.NONE, Gap.COMMA) or listed

    def _take(self, clause: Clause, steps: list[Step], sentence: int, depth: int) -> None:
        if clause.kind in ("act", "else"):
            self._act(clause, steps, sentence, depth)
        elif clause.kind in ("while", "meanwhile"):
            self._together(clause, steps)
        elif clause.kind in ("before", "after"):
            own, leads = bind(clause.text, self._known), self._leads(clause, steps)
            other = self._next_act() if leads else _pop(steps, len(steps) - 1)
            steps += (*other, *own) if clause.kind == "before" else (*own, *other)
        elif self._leads(clause, steps):
            steps += self._wrap(clause, self.block(clause, depth + 1), depth)
        else:
            whole = clause.kind == "repeat" and clause.gap != Gap.NONE
            inner = _pop(steps, sentence if whole else len(steps) - 1)
            steps += self._wrap(clause, inner, depth)

    def _wrap(self, clause: Clause, inner: Steps, depth: int) -> Steps:
        assert clause.keyword
        words = wording.before("tail", wording.trim(clause.text))
        if _height(inner) > _DEEPEST:
            return inner
        if clause.kind == "repeat":
            return repeated(wording.number(clause.keyword["times"]), inner)
        if clause.kind == "each":
            return (tree.Each(kind_of(clause.keyword), inner),)
        if clause.kind == "until":
            return (tree.Until(words, inner),)
        otherwise: Steps = ()
        if (following := self._peek()) and following.kind == "else":
            self._at += 1
            otherwise = self.block(following, depth + 1)
        test = condition(words, bool(clause.keyword["negated"]), self._known)
        return (replace(test, then=inner, otherwise=otherwise),)

    def _act(self, clause: Clause, steps: list[Step], sentence: int, depth: int) -> None:
        words, following = wording.after("lead", clause.text), self._peek()
        count = wording.closing("count", words)
        again = wording.whole("again", words[: count.start()] if count else words)
        if again and following and following.kind == "until":
            self._at += 1
            # "Repeat until it is full: add a cup" looks forward, and the rest look back.
            inner = _pop(steps, 0 if again["all"] else sentence) or self.block(following, depth + 1)
            steps += self._wrap(following, inner, depth)
        elif again and steps and _height(tuple(steps[-1:])) <= _DEEPEST:
            start = 0 if again["all"] else sentence if count else len(steps) - 1
            steps += repeated(wording.number(count["times"]) if count else 2, _pop(steps, start))
        else:
            steps += bind(_completed(clause.text, steps, self._known), self._known)

    def _next_act(self) -> Steps:
        following = self._peek()
        if not following or following.kind != "act":
            return ()
        self._at += 1
        return bind(following.text, self._known)

    def _together(self, clause: Clause, steps: list[Step]) -> None:
        following = self._peek()
        if clause.kind == "while":
            words = wording.after("busy", clause.text)
            # "While the kettle boils" names nothing to do.
            happens = wording.opening("happening", words)
            own = bind(f"wait while {words}" if happens else words, self._known)
            leads = self._leads(clause, steps)
            branches = [own, self._next_act()] if leads else [_pop(steps, len(steps) - 1), own]
        elif following and following.gap <= Gap.COMMA and (clause.gap or not following.gap):
            branches = [_pop(steps, len(steps) - 1) or self._next_act(), self._next_act()]
        else:
            branches = [(step,) for step in _pop(steps, len(steps) - 2)]
        if branches and len(branches[0]) == 1 and isinstance(branches[0][0], tree.Together):
            branches[:1] = branches[0][0].branches
        branches = [branch for branch in branches if branch]
        if len(branches) > 1 and _height(branches[0]) <= _DEEPEST:
            steps.append(tree.Together(tuple(branches)))
        else:
            steps += [step for branch in branches for step in branch]


def _pop(steps: list[Step], start: int) -> Steps:
    taken = tuple(steps[max(start, 0) :])
    del steps[max(start, 0) :]
    return taken


def _height(steps: Steps) -> int:
    inner = (_height(block) for step in steps for block in tree.blocks(step))
    return 1 + max(inner, default=0)


def _completed(words: str, steps: list[Step], known: Known) -> str:
    """Give "then the cup" or "then on trees" the verb of the step before."""
    last = steps[-1] if steps else None
    if isinstance(last, tree.Repeat):
        last = last.steps[-1]
    if isinstance(last, tree.Quiz) and wording.opening("more_quiz", words):
        return f"quiz me {words}"
    if isinstance(last, tree.Show) and (known.has(words) or wording.whole("more_shown", words)):
        return f"show me {words}"
    return words
