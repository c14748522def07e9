"""Free teaching: naming photos, quizzing Tutee and correcting it."""

from pathlib import Path

from bot.activities.teaching import (
    asking,
    carrying,
    correcting,
    describing,
    quizzing,
    scene,
    talking,
)
from bot.dialogue import Activity

TEACHING = Activity(
    kind="teaching",
    folder=Path(__file__).parent,
    actions=[
        *asking.ACTIONS,
        *carrying.ACTIONS,
        *correcting.ACTIONS,
        *describing.ACTIONS,
        *quizzing.ACTIONS,
        *talking.ACTIONS,
    ],
    state=scene.Scene,
    begin=scene.look,
    end=asking.follow_up,
)
