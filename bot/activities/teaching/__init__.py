"""Free teaching: naming photos, asking Tutee about them and correcting it."""

from pathlib import Path

from bot.activities.teaching import (
    answering,
    asking,
    carrying,
    correcting,
    describing,
    doubting,
    forgetting,
    helping,
    noting,
    offering,
    renaming,
    rights,
    scene,
    showing,
    talking,
    undoing,
)
from bot.dialogue import Activity

TEACHING = Activity(
    kind="teaching",
    folder=Path(__file__).parent,
    actions=[
        *answering.ACTIONS,
        *asking.ACTIONS,
        *carrying.ACTIONS,
        *correcting.ACTIONS,
        *describing.ACTIONS,
        *forgetting.ACTIONS,
        *helping.ACTIONS,
        *noting.ACTIONS,
        *offering.ACTIONS,
        *renaming.ACTIONS,
        *rights.ACTIONS,
        *showing.ACTIONS,
        *talking.ACTIONS,
        *undoing.ACTIONS,
    ],
    state=scene.Scene,
    begin=doubting.begin,
    end=asking.follow_up,
    resume=scene.look_away,
)
