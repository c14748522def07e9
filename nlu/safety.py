"""Words about eating and harm. Tutee must never say yes to these, however it read the rest."""

import re

_SAFETY = re.compile(
    r"""\b(?:
        (?:in|un)?edible | eatable | drinkable | poisonous | (?:non-?)?toxic | venomous
      | harm(?:ful|less) | dangerous | deadly | lethal | (?<!\ba\ )(?<!the\ )(?:un)?safe(?:ly)?
      | to\ (?:eat|drink|swallow|take|consume|ingest)
      | (?:can|could|should|may)\ \w+(?:\ \w+)?\ (?:eat|drink|swallow|ingest)
    )\b""",
    re.VERBOSE | re.IGNORECASE,
)


def touches_safety(text: str) -> bool:
    return _SAFETY.search(text) is not None


def is_only_safety(name: str) -> bool:
    """Whether a supposed name is nothing but a claim about safety."""
    return not _SAFETY.sub("", name).strip()
