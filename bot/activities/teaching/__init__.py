"""Free teaching: naming photos, quizzing Tutee and correcting it."""

from pathlib import Path

from bot.activities.teaching import (
    asking,
    carrying,
    correcting,
    describing,
    doubting,
    managing,
    quizzing,
    reviewing,
    rights,
    scene,
    talking,
    undoing,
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
        *doubting.ACTIONS,
        *managing.ACTIONS,
        *quizzing.ACTIONS,
        *reviewing.ACTIONS,
        *rights.ACTIONS,
        *talking.ACTIONS,
        *undoing.ACTIONS,
    ],
    state=scene.Scene,
    begin=doubting.begin,
    end=asking.follow_up,
    resume=scene.look_away,
)
