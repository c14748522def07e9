"""The stretch of time that the overview covers, cut into days or hours of the server's clock."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

USUAL_DAYS = 30
MOST_DAYS = 731
#: A period of up to this many days is shown by the hour.
HOURLY_DAYS = 3


@dataclass(frozen=True)
class Period:
    first: date
    last: date

    @classmethod
    def parse(cls, first: str, last: str, today: date) -> "Period":
        """Either day may be blank. Raises ValueError with the reason to give."""
        end = _day(last) if last else today
        period = cls(_day(first), end) if first else cls.ending(end, USUAL_DAYS)
        if period.days < 1:
            raise ValueError("The period ends before it begins.")
        if period.days > MOST_DAYS:
            raise ValueError(f"A period can be at most {MOST_DAYS} days long.")
        return period

    @classmethod
    def ending(cls, last: date, days: int) -> "Period":
        return cls(last - timedelta(days - 1), last)

    @property
    def days(self) -> int:
        return (self.last - self.first).days + 1

    @property
    def hourly(self) -> bool:
        return self.days <= HOURLY_DAYS

    def edges(self) -> list[float]:
        """When each of its days or hours begins, and when the last ends."""
        days = (self.first + timedelta(index) for index in range(self.days + 1))
        midnights = [datetime.combine(day, time()).timestamp() for day in days]
        if not self.hourly:
            return midnights
        # Counted in seconds, since a day on which the clocks change has 23 or 25 hours.
        return [*range(int(midnights[0]), int(midnights[-1]), 3600), midnights[-1]]


def _day(text: str) -> date:
    try:
        day = date.fromisoformat(text)
    except ValueError:
        raise ValueError(f"“{text[:40]}” is not a date. Write it as year-month-day.") from None
    if not 2000 <= day.year < 3000:
        raise ValueError(f"Tutee has no log for the year {day.year}.")
    return day
