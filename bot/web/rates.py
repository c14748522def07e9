"""Refusing what comes too often."""

import time
from collections import Counter

from starlette.exceptions import HTTPException


class Rate:
    """So many for each key in a minute, which starts with the first of them. 0 means no limit."""

    def __init__(self, limit: int, refusal: str) -> None:
        self._limit, self._refusal = limit, refusal
        self._spent: Counter[int] = Counter()
        self._ends = 0.0

    def spend(self, key: int) -> None:
        now = time.monotonic()
        if now >= self._ends:
            self._spent, self._ends = Counter(), now + 60
        if 0 < self._limit <= self._spent[key]:
            raise HTTPException(429, self._refusal, {"Retry-After": str(int(self._ends - now) + 1)})
        self._spent[key] += 1

    def refund(self, key: int) -> None:
        self._spent[key] = max(0, self._spent[key] - 1)
