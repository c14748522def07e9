"""Which concept would gain most from another photo."""

from collections.abc import Collection
from dataclasses import dataclass

from learner import Concept, Learner

# Past the exact head's size each concept's report costs a solve, so only the likeliest get one.
EXAMINED = 2


@dataclass(frozen=True)
class Need:
    concept: Concept
    worth: float
    reason: str


def weakest(learner: Learner, resting: Collection[Concept]) -> Need | None:
    """The concept in most need of a photo; among equals, the one taught longest ago."""
    counts = learner.counts
    if len(counts) < 2:
        return None
    awake = [concept for concept in learner.by_age() if concept not in resting]
    # Everything has one photo at first. That becomes a gap as the rest of the knowledge grows.
    gap = 0.45 * (1 - 1.8 / sum(counts.values()))
    needs = [Need(c, gap, "it has only one photo") for c in awake if counts[c] == 1]
    tested = [concept for concept in awake if counts[concept] > 1]
    if not learner.exact:
        tested = learner.crowded(EXAMINED, tested)
    for concept, standing in learner.report(tested).items():
        if standing.recall is not None and standing.recall < 1:
            # One more photo changes less for a concept that has many.
            worth = (1 - standing.recall) * min(1, (4 / standing.photos) ** 0.5)
            reason = f"only {standing.recall:.0%} of its photos would be recognised"
            needs.append(Need(concept, worth, reason))
    return max(needs, key=lambda need: need.worth, default=None)
