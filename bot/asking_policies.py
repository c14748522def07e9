"""The asking policy that someone means: one of ours by its name, or a trained one by its file."""

from pathlib import Path

from bot.config import POLICY_SUFFIX, is_policy_file
from bot.errors import TuteeError
from policies import POLICIES, Policy, make_policy
from policies.imitation import Imitation, Scorer

_CHOICES = f"{', '.join(POLICIES)}, or a trained policy's {POLICY_SUFFIX} file"


def resolve_policy(given: str, threshold: float | None = None, folder: Path = Path()) -> Policy:
    """A file is read once, here. A relative path starts from `folder`."""
    if not is_policy_file(given):
        if given.lower() not in POLICIES:
            raise TuteeError(f"There is no policy {given!r}. Choose from {_CHOICES}.")
        return make_policy(given.lower(), threshold)
    try:
        file = folder / Path(given).expanduser()
        return Imitation(threshold, Scorer.load(file))
    except OSError as error:
        raise TuteeError(
            f"Cannot read the policy {file}: {error.strerror}."
            " Name a file that `tutee policy train` wrote."
        ) from error
    except (ValueError, RuntimeError) as error:  # The second is for a ~name that is nobody's.
        raise TuteeError(f"Cannot use the policy {given}. {error}") from error
