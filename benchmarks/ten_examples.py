"""Our pipeline beside Rasa's default one, each trained on ten examples an intent."""

from importlib.resources import files

import yaml

from benchmarks.chats import read_csv
from benchmarks.tables import print_table
from bot.config import load_config
from learner import models_folder
from nlu.grammar import Example
from nlu.language import Language
from nlu.runtime import tame_rasa
from nlu.training import language_model

SETS = ("hwu64", "banking77", "clinc150")


def rasa_default() -> list[dict[str, object]]:
    """The pipeline that Rasa fills in, less its fallback, which could only add errors here."""
    tame_rasa()
    shipped = files("rasa.engine.recipes") / "config_files" / "default_config.yml"
    steps = yaml.safe_load(shipped.read_bytes())["pipeline"]
    return [step for step in steps if step["name"] != "FallbackClassifier"]


def accuracy(name: str, pipeline: list[dict[str, object]]) -> float:
    examples = [Example(row["text"], row["intent"]) for row in read_csv(f"{name}/train_10.csv")]
    config = load_config().rasa | {"pipeline": pipeline}
    language = Language(language_model(config, models_folder(), examples))
    cases = read_csv(f"{name}/test.csv")
    return 100 * sum(language.read(c["text"]).intent == c["intent"] for c in cases) / len(cases)


def main() -> None:
    rows = []
    for name in SETS:
        ours, theirs = (
            accuracy(name, load_config().rasa["pipeline"]),
            accuracy(name, rasa_default()),
        )
        rows.append([name, ours, theirs, f"{(100 - ours) / (100 - theirs):.2f}"])
    headings = ["Set", "Ours (%)", "Rasa's default (%)", "Our share of its errors"]
    print_table("Ten examples an intent", headings, rows)


if __name__ == "__main__":
    main()
