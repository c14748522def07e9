"""The things that a person can be doing with Tutee. The first is always running."""

from bot.activities.teaching import TEACHING

ACTIVITIES = [TEACHING]
