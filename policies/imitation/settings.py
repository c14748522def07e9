"""What a training run can be told. Importing this costs nothing."""

from collections.abc import Callable
from dataclasses import dataclass
from math import exp

#: The paper's four: the chance of following the oracle in each episode, counting from 0.
SCHEDULES: dict[str, Callable[[int], float]] = {
    "fixed": lambda episode: 0.5,
    "linear": lambda episode: max(0.5, 1 - 0.01 * episode),
    "exponential": lambda episode: 0.9**episode,
    # Past 700 the exponential overflows, long after the chance has become nothing.
    "inverse-sigmoid": lambda episode: 5 / (5 + exp(min(episode / 5, 700))),
}


@dataclass(frozen=True)
class Settings:
    episodes: int = 1000
    candidates: int = 10  # the paper's K
    schedule: str = "exponential"
    seed: int = 0

    def __post_init__(self) -> None:
        if self.schedule not in SCHEDULES:
            choices = ", ".join(SCHEDULES)
            raise ValueError(f"There is no schedule {self.schedule!r}. Choose from {choices}.")
        if self.episodes < 1 or self.candidates < 2 or self.seed < 0:
            raise ValueError("Training needs an episode, two candidates and a seed of 0 or more.")
