import hashlib
from contextlib import closing
from dataclasses import replace

import pytest
import yaml
from typer.testing import CliRunner

from bot import backups
from bot.activities.study import opening
from bot.cli.study import app
from bot.config import load_config
from bot.errors import TuteeError
from bot.store import Store, studies
from policies.imitation import Imitation
from tests.bot.activities.study.studies import Taker, install_tiny, small
from tests.scorers import write_policy

ARMS = {"shipped": "Imitation", "keen": "policies/keen.npz", "timid": "policies/timid.npz"}


@pytest.fixture
def tutee(tmp_path):
    """Runs a command on a study whose file, and whose policies, are not in the current folder."""
    arms = [{"name": name, "policy": policy, "preset": "light"} for name, policy in ARMS.items()]
    file = tmp_path / "study.yml"
    file.write_text(yaml.safe_dump(small(arms=arms).dict(exclude_defaults=True)))
    write_policy(tmp_path / ARMS["keen"], 5)
    write_policy(tmp_path / ARMS["timid"], -5)
    install_tiny(load_config(tmp_path / "data"))

    def run(command, *options):
        arguments = [command, file, *options, "--data", tmp_path / "data"]
        return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False).output

    return run


def goes_back_to_the_stranger(engine, study, arm):
    taker = Taker(engine, study, arm=arm).begin()
    for photo in (taker.photos[1][0], taker.photos[0][1], taker.photos[0][0]):
        taker.say("", photo)
    return taker.say("this is a lamp").replies[-1].act == "label_query"


def test_each_arm_asks_by_its_own_policy_though_the_files_are_gone(tutee, make_engine, tmp_path):
    tutee("preview")
    for name in ("keen", "timid"):
        (tmp_path / ARMS[name]).unlink()
    engine = make_engine()
    study = opening.find(engine.store.db, "small", "preview")
    asks = {arm: goes_back_to_the_stranger(engine, study, arm) for arm in ARMS}
    assert asks == {"shipped": True, "keen": True, "timid": False}
    with pytest.raises(TuteeError, match=r"line \d+: arms\[2\].policy: Cannot read .*keen.npz"):
        tutee("check")
    with pytest.raises(TuteeError, match=r"arms\[3\].policy: Cannot read .*timid.npz"):
        tutee("open")


def test_an_opened_study_keeps_its_weights_and_so_does_a_backup(tutee, tmp_path):
    keen = tmp_path / ARMS["keen"]
    opened_with = keen.read_bytes()
    assert "Warning" not in tutee("open")
    write_policy(keen, 4)
    assert "keen.npz has changed since" in tutee("open")
    assert "keen.npz has changed since" in tutee("check", "--no-forecast")
    keen.unlink()
    assert "small: open" in tutee("status")
    tutee("report", "--out", tmp_path / "report.html")
    report = (tmp_path / "report.html").read_text("utf-8")
    assert "(keen.npz policy" in report
    assert hashlib.sha256(opened_with).hexdigest()[:12] in report

    config = load_config(tmp_path / "data")
    elsewhere = replace(config, data=tmp_path / "elsewhere")
    backups.restore(elsewhere, backups.make(config))
    with closing(Store(elsewhere.database)) as store:
        weights = studies.policies(store.db, opening.find(store.db, "small", "live").id)
    assert weights[ARMS["keen"]] == opened_with
    assert weights["imitation"] == Imitation().scorer.to_bytes()
