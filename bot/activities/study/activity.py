"""Taking part in a study. It is the bottom of a participant's stack, and starts teaching above."""

from pathlib import Path

from bot.activities.study import hosting, requests
from bot.activities.study.progress import Bookmark
from bot.dialogue import Activity
from bot.store import participants

STUDY = Activity(
    kind="study",
    folder=Path(__file__).parent,
    actions=requests.ACTIONS,
    state=Bookmark,
    host=hosting.host,
    channel=participants.CHANNEL,
)
