"""What a teacher's names mean in terms of the gallery's classes."""

from collections import Counter
from collections.abc import Mapping


def meanings(labels: Mapping[int, int], classes: Mapping[int, str]) -> dict[int, str]:
    """Each concept means the class of most of its examples, or in a tie that of the earliest.

    `labels` gives each named photo's concept, and `classes` each photo's class.
    """
    votes: dict[int, Counter[str]] = {}
    for photo in sorted(labels):
        if photo in classes:
            votes.setdefault(labels[photo], Counter())[classes[photo]] += 1
    return {concept: counted.most_common(1)[0][0] for concept, counted in votes.items()}
