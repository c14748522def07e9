import threading

import pytest

from media import BrokenPhoto, work_through
from media.parallel import AHEAD


def test_results_keep_their_order_and_a_bad_photo_is_one_of_them():
    second_is_done, broken = threading.Event(), BrokenPhoto()

    def job(number):
        if number == 0:
            assert second_is_done.wait(60)
        if number == 1:
            second_is_done.set()
            raise broken
        return -number

    assert list(work_through(job, range(30))) == [(n, broken if n == 1 else -n) for n in range(30)]


def test_it_works_only_a_little_ahead_and_other_errors_come_through():
    numbers = iter(range(1000))
    with pytest.raises(ZeroDivisionError):
        next(work_through(lambda number: 1 / number, numbers))
    assert next(numbers) == AHEAD
