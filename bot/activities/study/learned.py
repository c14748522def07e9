"""The learned policies of a study's arms. A frozen study keeps its own copy of their weights.

Only checking and freezing read a policy's file, so that nothing else needs it to be there.
"""

import hashlib
from collections.abc import Iterator, Mapping
from functools import lru_cache
from pathlib import Path

from bot.activities.study.design import Arm, Design
from bot.asking_policies import resolve_policy
from bot.config import is_policy_file
from bot.errors import TuteeError
from bot.yaml_files import Mistake, spell
from policies import Policy, make_policy
from policies.imitation import Imitation, Scorer

#: The weights of each learned policy, by what the design calls it.
Weights = Mapping[str, bytes]


def policy_of(arm: Arm, weights: Weights) -> Policy:
    if arm.policy in weights:
        return Imitation(arm.threshold, _scorer(weights[arm.policy]))
    return make_policy(arm.policy, arm.threshold)


def read_weights(design: Design, folder: Path) -> Weights:
    """As they are now. `folder` holds the study's file."""
    weights, mistakes = _read(design, folder)
    if mistakes:
        raise TuteeError("\n".join(f"{spell(place)}: {text}" for place, text in mistakes))
    return weights


def file_mistakes(design: Design, folder: Path) -> list[Mistake]:
    return _read(design, folder)[1]


def about_changes(design: Design, folder: Path, frozen: Weights) -> Iterator[str]:
    """A warning for each policy that is no longer the one that was frozen."""
    for policy, now in _read(design, folder)[0].items():
        if frozen.get(policy, now) != now:
            yield (
                f"The policy {policy} has changed since {design.name} was opened. Participants get"
                " it as it was then. To run this one, give the study a new name."
            )


def digests(weights: Weights) -> dict[str, str]:
    """The start of each one's SHA-256, which is enough to tell which file a report means."""
    return {policy: hashlib.sha256(each).hexdigest()[:12] for policy, each in weights.items()}


def _read(design: Design, folder: Path) -> tuple[Weights, list[Mistake]]:
    weights, mistakes = {}, []
    for index, arm in enumerate(design.arms):
        # The shipped weights are kept too, because an upgrade may bring others.
        if is_policy_file(arm.policy) or arm.policy == Imitation.name:
            try:
                policy = resolve_policy(arm.policy, folder=folder)
            except TuteeError as error:
                mistakes.append(Mistake(("arms", index, "policy"), str(error)))
            else:
                assert isinstance(policy, Imitation)
                weights[arm.policy] = policy.scorer.to_bytes()
    return weights, mistakes


@lru_cache(64)
def _scorer(weights: bytes) -> Scorer:
    return Scorer.from_bytes(weights)
