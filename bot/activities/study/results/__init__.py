"""A study's results: its records, their measures, the report and the export.

`load` reads everything once. `scores` and `curve` then measure a sitting without the database.
"""

from bot.activities.study.results.loading import load
from bot.activities.study.results.records import Person, Results, Sitting
from bot.activities.study.results.scoring import curve, scores

__all__ = ["Person", "Results", "Sitting", "curve", "load", "scores"]
