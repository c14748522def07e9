"""Whether a routine, taught in one message, becomes exactly the right tree."""

import json
import re
from pathlib import Path
from typing import Any

from benchmarks.tables import print_table
from bot.config import load_config
from bot.models import load_language
from nlu.language import Language
from nlu.routines import build

SENTENCES = Path(__file__).with_name("sentences")


def plain(value: Any) -> Any:
    """A tree's JSON with its texts in lower case and without punctuation."""
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, list):
        return [plain(item) for item in value]
    if isinstance(value, str):
        return " ".join(re.sub(r"[^\w\s]", "", value.lower()).split())
    return value


def read(language: Language, case: dict[str, Any]) -> dict[str, Any] | None:
    """The tree that a chat would be shown, or None if the message is not taken for a routine."""
    readings = language.read_all(case["text"])
    if [reading.intent for reading in readings] != ["routine"]:
        return None
    return build(readings[0].text, readings[0].tags, case["routines"], case["things"]).to_json()


def score(language: Language, part: str) -> list[object]:
    lines = (SENTENCES / f"routines-{part}.jsonl").read_text("utf-8").splitlines()
    cases = [json.loads(line) for line in lines]
    pairs = [(plain(read(language, case)), plain(case["tree"])) for case in cases]

    def share(*keys: str) -> float:
        right = sum(bool(got) and all(got[k] == wanted[k] for k in keys) for got, wanted in pairs)
        return 100 * right / len(pairs)

    exact = share("name", "trigger", "steps")
    return [part, len(cases), share(), exact, share("name", "trigger"), share("steps")]


def main() -> None:
    language = load_language(load_config())
    print_table(
        "Model-written routines",
        ["Set", "Routines", "Taken for one (%)", "Exact tree (%)", "Name (%)", "Steps (%)"],
        [score(language, part) for part in ("dev", "test")],
    )


if __name__ == "__main__":
    main()
