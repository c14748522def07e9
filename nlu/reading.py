"""What a sentence was understood to mean."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Mention:
    """A name as it was typed."""

    text: str
    #: `name`; `denied`, as in "not a cup"; or `new`, `alias`, `kind` or `note`.
    role: str = "name"
    #: What stood before it, as Tutee would say it back: "a", "an", "the", "your" or nothing.
    article: str = ""
    start: int = 0
    end: int = 0
    confidence: float = 1.0


@dataclass(frozen=True)
class Reading:
    intent: str
    text: str = ""
    #: A finer kind within the intent, such as `greeting` within `other`.
    form: str = ""
    confidence: float = 1.0
    mentions: tuple[Mention, ...] = ()
    #: The next likeliest intents, each as (intent, form, confidence).
    rivals: tuple[tuple[str, str, float], ...] = ()
    #: Names that a rival would have, where this intent has none.
    spare: tuple[Mention, ...] = ()
    #: `teaching` a routine, a plain sequence of two or more `commands`, or `none`.
    effort: str = "none"
    effort_confidence: float = 1.0
    #: `DECL`, `SPEC` or `MISC` for each whitespace-separated token. Empty if effort is `none`.
    tags: tuple[str, ...] = ()

    def named(self, role: str = "name") -> list[Mention]:
        return [mention for mention in self.mentions if mention.role == role]

    @property
    def names(self) -> list[str]:
        return [mention.text for mention in self.mentions if mention.role != "note"]

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Reading":
        """The inverse of `dataclasses.asdict`, after a trip through JSON."""
        fields = dict(data)
        fields["rivals"] = tuple(map(tuple, data["rivals"]))
        fields["tags"] = tuple(data.get("tags", ()))
        for key in ("mentions", "spare"):
            fields[key] = tuple(Mention(**mention) for mention in data[key])
        return cls(**fields)
