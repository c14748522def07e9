"""Active annotation (Marinelli et al. 2019): label a pool of sentences a cluster at a time.

    texts = read_sentences(data, "messages.csv")
    annotator = Annotator(range(len(texts)), texts, embed(texts, cache))
    while screen := annotator.next_screen():
        annotator.record(screen.answer("greet", refused=[3]))  # or screen.skip()
    text, left_out = to_rasa_yaml(annotator.examples())

The list of decisions is the only state: store it, and undo by dropping the last.
"""

from nlu.annotation.annotator import MAX_SENTENCES, Annotator, Progress
from nlu.annotation.decisions import Decision, Kind, Screen, labels_of
from nlu.annotation.embedding import embed
from nlu.annotation.export import LeftOut, guidelines, to_rasa_yaml
from nlu.annotation.files import AmbiguousColumn, read_sentences
from nlu.annotation.tables import MAX_BYTES, UnreadableFile

__all__ = [
    "MAX_BYTES",
    "MAX_SENTENCES",
    "AmbiguousColumn",
    "Annotator",
    "Decision",
    "Kind",
    "LeftOut",
    "Progress",
    "Screen",
    "UnreadableFile",
    "embed",
    "guidelines",
    "labels_of",
    "read_sentences",
    "to_rasa_yaml",
]
