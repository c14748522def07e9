"""What to show a student next, so that they learn to tell classes apart from few photos."""

from policies.teaching import students
from policies.teaching.choice import DEFAULT, STRATEGIES, next_photo
from policies.teaching.material import confusable, most_like, split
from policies.teaching.subject import Answer, Subject

__all__ = [
    "DEFAULT",
    "STRATEGIES",
    "Answer",
    "Subject",
    "confusable",
    "most_like",
    "next_photo",
    "split",
    "students",
]
