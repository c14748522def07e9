"""An asking policy learned by imitating an oracle (Liu, Buntine and Haffari, 2018).

Using one needs only numpy. `policies.imitation.dagger` trains one, and imports torch.
"""

from policies.imitation.policy import Imitation
from policies.imitation.scorer import Scorer
from policies.imitation.state import state

__all__ = ["Imitation", "Scorer", "state"]
