"""Every activity. The first is the one that a chat begins with."""

from bot.activities.lesson.activity import LESSON
from bot.activities.routine.activity import ROUTINE
from bot.activities.study.activity import STUDY
from bot.activities.teaching import TEACHING

ACTIVITIES = [TEACHING, STUDY, LESSON, ROUTINE]
