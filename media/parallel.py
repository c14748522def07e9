"""Working through many photos, two at a time."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import islice
from typing import TypeVar

from media.errors import PhotoError

T = TypeVar("T")
R = TypeVar("R")

#: Told how many photos are done, and of how many.
Progress = Callable[[int, int], None]

#: Decoding and encoding both let go of the interpreter, so one overlaps the other.
AT_ONCE = 2
#: Photos begun beyond the one that is awaited: enough to outlast a commit, and to hold in memory.
AHEAD = 8


def no_progress(done: int, total: int) -> None:
    pass


def work_through(job: Callable[[T], R], items: Iterable[T]) -> Iterator[tuple[T, R | PhotoError]]:
    """Each item in order, with what `job` made of it on another thread, or why it could not."""
    # Executor.map would begin them all at once, and keep every result that nobody has taken.
    pool, waiting = ThreadPoolExecutor(AT_ONCE, "photo"), iter(items)
    begun: deque[tuple[T, Future[R]]] = deque()
    try:
        while True:
            begun += (
                (item, pool.submit(job, item)) for item in islice(waiting, AHEAD - len(begun))
            )
            if not begun:
                return
            item, future = begun.popleft()
            error = future.exception()
            yield item, error if isinstance(error, PhotoError) else future.result()
    finally:
        pool.shutdown(cancel_futures=True)
