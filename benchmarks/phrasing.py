"""How the shipped language model reads sentences that it was not trained on."""

import random
import tempfile
import time
import zlib
from pathlib import Path

import numpy as np
from PIL import Image

import media
from benchmarks.chats import Chat, read_csv, scratch_engine
from benchmarks.tables import print_table
from bot.config import load_config
from bot.engine import Engine
from bot.models import load_language
from learner import models_folder
from nlu import checks, names
from nlu.encoder import LARGE, SMALL
from nlu.training import language_model

SENTENCES = Path(__file__).with_name("sentences")
# None of these is in the training patterns.
UNSEEN = (
    *("kohlrabi", "thimble", "carabiner", "trivet", "persimmon", "ocarina", "gherkin", "bobbin"),
    *("dodecahedron", "spirit level", "ladybird", "colander", "tamarind", "plumb bob", "sextant"),
    *("rutabaga", "zorblat", "kumquat"),
)
# A stored name that holds one of these has taken in more of the sentence than its modifiers.
NOT_MODIFIERS = frozenset(
    "a an the this that it is are of on in with like its picture image looks".split()  # noqa: SIM905
)


def intents() -> None:
    language, rows = load_language(load_config()), []
    for file in [*sorted(checks.SENTENCES.glob("*.tsv")), *sorted(SENTENCES.glob("*.tsv"))]:
        cases = checks.read_cases(file)
        read = [(case, language.read(case.text)) for case in cases]
        right = sum(reading.intent == case.intent for case, reading in read)
        named = sum(
            [*map(names.key, reading.names)] == [*map(names.key, case.names or ())]
            for case, reading in read
        )
        rows.append([file.stem, len(cases), 100 * right / len(cases), 100 * named / len(cases)])
    print_table("Model-written sentences", ["Set", "Sentences", "Intent (%)", "Names (%)"], rows)


def stored(engine: Engine, photo: bytes, text: str, name: str) -> tuple[bool, bool, bool]:
    """Whether, with nothing asked, the concept was stored as the name after its modifiers;
    or so but for one more word, as in "corn cob"; and whether Tutee asked instead.
    """
    chat = Chat(engine)
    replies = chat.send(text, [photo]).replies
    if [reply.act for reply in replies] != ["acknowledge"] or len(chat.labels()) != 1:
        return False, False, True
    words, wanted = chat.labels()[0][1].split(), name.split()
    clean = NOT_MODIFIERS.isdisjoint(words)
    exact = clean and words[-len(wanted) :] == wanted
    return exact, exact or (clean and words[:-1][-len(wanted) :] == wanted), False


def captions(engine: Engine, photo: bytes) -> None:
    cases = sorted(
        {
            (row["text"], row["class"])
            for row in read_csv("umbc-descriptions/descriptions.csv")
            if row["language"] == "en" and row["class"] in row["text"].split()
        }
    )
    # The other third was read while the training patterns were written.
    cases = [case for case in cases if zlib.crc32(case[0].encode()) % 3]
    rng = random.Random(0)
    swapped = [
        (" ".join(new if word == name else word for word in text.split()), new)
        for text, name in cases
        for new in [rng.choice(UNSEEN)]
    ]
    rows = [
        [title, len(its), *100 * np.mean([stored(engine, photo, *case) for case in its], axis=0)]
        for title, its in (("As written", cases), ("With unseen names", swapped))
    ]
    headings = ["", "Captions", "Ends in the name (%)", "Or one word later (%)", "Asked (%)"]
    print_table("People's descriptions as captions", headings, rows)


def off_topic(engine: Engine, photo: bytes) -> None:
    texts = [row["text"] for row in read_csv("clinc150/test.csv")]
    texts += [row["text"] for row in read_csv("clinc150/oos.csv") if row["split"] == "test"]
    learned = 0
    for text in texts:
        chat = Chat(engine)
        chat.send(photos=[photo])
        chat.send(text)
        learned += bool(chat.labels())
    row = [len(texts), learned, f"{100 * learned / len(texts):.2f}"]
    print_table("CLINC150 after “what is it?”", ["Sentences", "Taught something", "%"], [row])


def training() -> None:
    with tempfile.TemporaryDirectory() as folder:
        for encoder in (SMALL, LARGE):
            (Path(folder) / encoder).symlink_to(models_folder() / encoder)
        started = time.perf_counter()
        language_model(load_config().rasa, Path(folder))
        print(f"Training the shipped model: {time.perf_counter() - started:.0f} s\n")


def main() -> None:
    intents()
    photo = media.to_jpeg(Image.new("RGB", (64, 64), "teal"))
    with scratch_engine("light") as engine:
        captions(engine, photo)
        off_topic(engine, photo)
    training()


if __name__ == "__main__":
    main()
