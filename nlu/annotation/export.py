"""What annotation yields: Rasa training data, and guidelines for the next annotator."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import regex
import yaml

from nlu.annotation.decisions import Decision, labels_of

_EXAMPLES, _COUNTER_EXAMPLES = 6, 3

# What Rasa 3.6's `entities_parser` takes for an entity. Importing it would cost seconds.
_ENTITY = regex.compile(r"\[[^\]]+\](\([^:)]+(:[^)]+)?\)|\{[^}]+\}|\[.*\])")
_ANY = [
    (r"[\n\r\v\f\x1c-\x1e\x85\u2028\u2029]", "has a line break"),
    (r"[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]", "has a control character"),
    (r"^ *$", "is empty"),
]
_SENTENCE = [
    *_ANY,
    (r"^ | $", "starts or ends with a space, which Rasa drops"),
    (_ENTITY.pattern, "has brackets that Rasa reads as an entity"),
]
_LABEL = [
    *_ANY,
    (r"^\s|\s$", "starts or ends with a space, which Rasa drops"),
    (r"/", "has a slash, which Rasa reads as a retrieval intent"),
    (r"\$\{.*\}", "has ${…}, which Rasa reads as an environment variable"),
]
# Rasa expands backslash escapes in a file that is all ASCII, so this line is not.
_HEAD = '# Rasa training data — annotated with Tutee\nversion: "3.1"\n'


@dataclass(frozen=True)
class LeftOut:
    text: str
    label: str
    reason: str


def to_rasa_yaml(examples: Iterable[tuple[str, str]]) -> tuple[str, list[LeftOut]]:
    """Training data from (text, label) pairs, and those that Rasa would not read back exactly."""
    by_label: dict[str, dict[str, None]] = {}
    left_out = []
    for text, label in examples:
        if reason := _fault("label", label, _LABEL) or _fault("sentence", text, _SENTENCE):
            left_out.append(LeftOut(text, label, reason))
        else:
            by_label.setdefault(label, {})[text] = None
    lines = ["nlu:" if by_label else "nlu: []"]
    for label, texts in sorted(by_label.items()):
        quoted = yaml.safe_dump(label, default_style='"', allow_unicode=True, width=float("inf"))
        lines += [f"- intent: {quoted.strip()}", "  examples: |"]
        lines += [f"    - {text}" for text in texts]
    return _HEAD + "\n".join(lines) + "\n", left_out


def _fault(part: str, text: str, rules: list[tuple[str, str]]) -> str | None:
    return next((f"The {part} {why}." for rule, why in rules if regex.search(rule, text)), None)


def guidelines(decisions: Sequence[Decision], texts: Mapping[int, str]) -> str:
    """Markdown: for each label, its pivots and some near misses. Only `texts` are quoted."""
    labels = labels_of(decisions)
    counts = Counter(label for at, label in labels.items() if at in texts)
    lines = ["# Annotation guidelines"]
    for label, count in counts.most_common():
        own = [decision for decision in decisions if decision.label == label]
        own.sort(key=lambda decision: decision.kind == "neighbours")
        pivots = [texts[at] for d in own for at in d.yes if at in texts and labels.get(at) == label]
        misses = {
            f"- {_literal(texts[at])}" + (f" → {_literal(labels[at])}" if at in labels else ""): 0
            for decision in own
            for at in decision.no
            if at in texts and labels.get(at) != label
        }
        lines += ["", f"## {_literal(label)}", ""]
        lines += [f"{count:,} sentence{'s' * (count != 1)}, such as:", ""]
        lines += [f"- {_literal(text)}" for text in list(dict.fromkeys(pivots))[:_EXAMPLES]]
        if misses:
            lines += ["", "But not:", "", *list(misses)[:_COUNTER_EXAMPLES]]
    return "\n".join(lines) + "\n"


def _literal(text: str) -> str:
    """On one line, and with nothing that Markdown reads as a link, a tag or emphasis."""
    return regex.sub(
        r"[\\`*\[\]<>&#~|]|\b_|_\b|^[-+]|(?<=^\d+)[.)]", r"\\\g<0>", " ".join(text.split())
    )
