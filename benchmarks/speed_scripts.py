"""What simulated people send to both bots: public photos, and sentences that neither has seen."""

import random
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from benchmarks.photo_sets import IMAGES, phone_jpeg
from nlu.checks import Case, read_cases

UNSEEN = Path(__file__).with_name("sentences") / "4.tsv"
WITH_A_NAME = {"description", "confirmation_query", "demonstration_query"}
QUESTIONS = ("confirmation_query", "demonstration_query", "knowledge_query", "other")


@dataclass(frozen=True)
class Message:
    chat: str
    text: str
    photo: Path | None = None
    #: What the photo shows, if the text asks that.
    answer: str | None = None


class Scripts:
    """Writes its photos into `folder`, and gives them captions whose intent `read` gets right.

    A bot that misread a caption would drop the photo, and its turn would be no photo turn.
    """

    def __init__(self, folder: Path, read: Callable[[str], str]) -> None:
        self._read = read
        self.sets = sorted(path for path in IMAGES.iterdir() if path.is_dir())
        self._folder, self._random, self._chats = folder, random.Random(0), 0
        self._cases: dict[str, list[Case]] = defaultdict(list)
        for case in read_cases(UNSEEN):
            if len(case.names or ()) == (case.intent in WITH_A_NAME):
                self._cases[case.intent].append(case)

    def chat(self, photo_set: Path, classes: int, shots: int, texts: int) -> list[Message]:
        """Teach all but one photo of each class, and ask of the last. `texts` follow each photo."""
        self._chats += 1
        chat, draw = str(self._chats), self._random
        kinds = draw.sample(sorted(path for path in photo_set.iterdir() if path.is_dir()), classes)
        files = {kind: draw.sample(sorted(kind.iterdir()), shots) for kind in kinds}
        messages = []
        for shot in range(shots):
            for kind in kinds:
                name, photo = kind.name.replace("-", " "), self._photo(files[kind][shot])
                if shot < shots - 1:
                    messages.append(Message(chat, self._caption("description", name), photo))
                else:
                    messages.append(Message(chat, self._caption("label_query", name), photo, name))
                for intent in draw.choices(QUESTIONS, k=texts):
                    messages.append(Message(chat, self._say(intent, name)))
        return messages

    def _caption(self, intent: str, name: str) -> str:
        wordings = (self._say(intent, name) for _ in range(100))
        return next(text for text in wordings if self._read(text) == intent)

    def _say(self, intent: str, name: str) -> str:
        case = self._random.choice(self._cases[intent])
        return case.text.replace(case.names[0], name) if case.names else case.text

    def _photo(self, original: Path) -> Path:
        path = self._folder / "-".join(original.with_suffix(".jpg").parts[-3:])
        path.write_bytes(phone_jpeg(original))
        return path
