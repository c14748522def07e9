"""What a teacher's names mean in terms of the gallery's classes."""

from collections import Counter
from collections.abc import Mapping


def meanings(labels: Mapping[int, int], classes: Mapping[int, str]) -> dict[int, set[str]]:
    """The classes of each concept, given each named photo's concept and each photo's class.

    A name means the class of most of its examples, so a slip does not change it. It also means any
    class that mostly goes by it, as when cows and horses are "animals". Ties go to the earliest.
    """
    of_concept: dict[int, Counter[str]] = {}
    of_class: dict[str, Counter[int]] = {}
    for photo in sorted(labels.keys() & classes.keys()):
        of_concept.setdefault(labels[photo], Counter())[classes[photo]] += 1
        of_class.setdefault(classes[photo], Counter())[labels[photo]] += 1
    means = {concept: {votes.most_common(1)[0][0]} for concept, votes in of_concept.items()}
    for name, names in of_class.items():
        means[names.most_common(1)[0][0]].add(name)
    return means
