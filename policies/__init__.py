"""What to ask the teacher, and when it is worth asking."""

from policies.base import Policy, Pool, Question
from policies.chance import Chance
from policies.diversity import Diversity
from policies.entropy import Entropy
from policies.herding import Herding
from policies.imitation import Imitation
from policies.passive import Passive
from policies.simulation import simulate

__all__ = ["POLICIES", "Policy", "Pool", "Question", "make_policy", "simulate"]

POLICIES: dict[str, type[Policy]] = {
    policy.name: policy for policy in (Passive, Chance, Entropy, Diversity, Herding, Imitation)
}


def make_policy(name: str, threshold: float | None = None) -> Policy:
    """The policy of this name, with its own default threshold unless one is given."""
    if name not in POLICIES:
        raise ValueError(f"There is no policy {name!r}. Choose from {', '.join(POLICIES)}.")
    return POLICIES[name](threshold)
