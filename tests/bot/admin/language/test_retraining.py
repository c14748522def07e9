"""One model is trained through the browser. The other tests work on copies of that data folder."""

import json
import shutil
import time
from contextlib import closing

import pytest
from playwright.sync_api import expect
from typer.testing import CliRunner

from bot import backups
from bot.activities.study.results import conduct, load
from bot.admin.language import choosing, examples
from bot.admin.language.trainer import MOST_TRIES
from bot.cli import app
from bot.engine import Engine
from bot.errors import TuteeError
from bot.store import erasure, studies, versions
from bot.web import link
from bot.web.incoming import OWNER
from tests.bot.activities.study.studies import Taker, opened, small
from tests.bot.admin.annotating import label_message
from tests.bot.admin.hosting import Hosted
from tests.bot.web.conftest import chromium
from tests.bot.web.test_page import send
from tests.traces import found_in
from tests.transcripts import Chat

MISUNDERSTOOD = "spill the beans"
REPLY = "From 9 to 5 {weekdays} <b>only</b>"
HOURS = ["when are you open", "what are your opening hours", "are you open on sunday"]


def write(page, sentences, label, names=""):
    page.get_by_label("Sentences, one a line").fill("\n".join(sentences))
    page.get_by_label("Label", exact=True).fill(label)
    page.get_by_label("Names of things").fill(names)
    page.get_by_role("button", name="Add examples").click()
    expect(page.get_by_role("status")).to_contain_text("Saved")


@pytest.fixture(scope="module")
def journey(models, tmp_path_factory):
    """The data folder, and what the chat page answered before training, and before and after
    the promotion.
    """
    data = tmp_path_factory.mktemp("retrained")
    with Hosted(models, data) as console, chromium() as browser:
        chat, admin = browser.new_page(), console.log_in(browser.new_page())
        chat.goto(link(console.engine, console.ports["main"]))
        answers = [send(chat, MISUNDERSTOOD).inner_text()]
        send(chat, "/donate").get_by_role("button", name="Yes, use my sentences").click()
        expect(chat.locator("#turns")).to_contain_text("Thank you")

        label_message(admin, MISUNDERSTOOD, "knowledge_query", every=True)
        admin.get_by_role("navigation", name="Console").get_by_role("link", name="Language").click()
        expect(admin.get_by_role("row", name=MISUNDERSTOOD)).to_contain_text("donated")
        write(admin, HOURS, "Opening hours")
        write(admin, ["yeet the mug", "please yeet my spoon", "yeet lemon"], "forget", "mug, spoon")
        admin.get_by_label("Reply to opening_hours", exact=False).first.fill(REPLY)
        admin.get_by_role("button", name="Save the reply").click()
        admin.get_by_role("button", name="Train a new model").click()
        expect(admin.get_by_role("progressbar")).to_be_visible()
        expect(admin.get_by_role("heading", name="Test sentences")).to_be_visible(timeout=240_000)
        expect(admin.get_by_role("row", name=MISUNDERSTOOD)).to_contain_text("right")
        answers.append(send(chat, MISUNDERSTOOD).inner_text())

        admin.get_by_role("button", name="Promote").click()
        expect(admin.get_by_role("heading", name="Model 1 is serving")).to_be_visible()
        chat.fill("#text", MISUNDERSTOOD)
        with chat.expect_response(lambda answer: answer.request.method == "POST"):
            chat.press("#text", "Enter")
        expect(chat.locator("#thinking")).to_be_hidden()
        answers.append(chat.locator("#turns .turn").last.inner_text())
    return data, answers


@pytest.fixture
def engine(journey, make_engine, tmp_path):
    return make_engine(shutil.copytree(journey[0], tmp_path / "copy"))


def tutee(engine, *arguments, **more):
    return CliRunner().invoke(app, ["nlu", *arguments, "--data", engine.config.data], **more)


def intent(engine, text):
    return Chat(engine).send(text).intent


def test_a_misunderstood_message_is_understood_after_annotating_training_and_promoting(
    journey, engine
):
    data, (at_first, trained, promoted) = journey
    listing = Chat(engine).send("/list").replies[0].text
    assert listing not in at_first and listing not in trained
    assert listing in promoted
    assert not (data / "training").exists()


def test_close_wordings_get_the_fixed_reply_and_the_action_with_its_name(engine):
    chat = Chat(engine)
    assert [reply.text for reply in chat.send("When do you open?").replies] == [REPLY]
    chat.play(
        '> [cube1] this is a kumquat\n> yeet the kumquat\n< say "kumquat"\n> (Yes, forget)\n='
    )
    with engine.store.transaction() as db:
        examples.set_reply(db, "opening_hours", "")
    assert chat.send(HOURS[0]).replies[0].text == Chat(engine, "b").send(HOURS[0]).replies[0].text
    assert REPLY not in chat.replies[0].text
    assert engine.languages.current().read("hello").form == "greeting"


def test_commands_roll_back_and_promote_beside_a_running_engine(engine):
    assert "Serving: model 1" in tutee(engine, "models").output
    assert f"+ {MISUNDERSTOOD}" in tutee(engine, "models", "1").output
    assert json.loads(tutee(engine, "parse", input=HOURS[0]).stdout)["intent"] == "opening_hours"
    assert "the shipped model" in tutee(engine, "rollback").output
    assert intent(engine, HOURS[0]) != "opening_hours"
    assert "nothing to roll back" in str(tutee(engine, "rollback").exception)
    assert tutee(engine, "promote", "1").exit_code == 0
    assert intent(engine, HOURS[0]) == "opening_hours"


def test_a_worse_model_is_promoted_only_on_request(engine):
    tutee(engine, "rollback")
    with engine.store.transaction() as db:
        readings = versions.readings(db, 1)
        readings["new"] = [["other", [], 1.0], *readings["shipped"][1:]]
        versions.update(db, 1, readings=json.dumps(readings))
    assert "was not promoted" in str(tutee(engine, "promote", "1").exception)
    assert versions.serving(db, engine.languages.recipe) is None
    assert tutee(engine, "promote", "1", "--even-if-worse").exit_code == 0


def test_a_study_keeps_its_model_and_gives_no_fixed_reply(engine):
    study = opened(engine)
    tutee(engine, "rollback")
    assert study.language == versions.get(engine.store.db, 1).archive
    assert opened(engine, small(name="later")).language != study.language
    taker = Taker(engine, study).begin()
    taker.say(HOURS[0])
    logged = "SELECT intent, body FROM turns JOIN replies ON turn_id = turns.id ORDER BY turns.id"
    read_as, reply = engine.store.db.execute(logged).fetchall()[-1]
    assert read_as == "opening_hours" and "9 to 5" not in reply


def test_erasing_the_donor_deletes_the_model_everywhere_and_refits_without_them(engine):
    study, db = opened(engine), engine.store.db
    archive = studies.language(db, study.language)
    chat = Chat(engine)
    chat.address = OWNER
    chat.play("> /erase\n> (Yes, erase it all)")
    pieces = [archive[at : at + 64] for at in range(10_000, len(archive), len(archive) // 20)]
    assert found_in(engine.config.data, MISUNDERSTOOD, *pieces) == []
    assert intent(engine, MISUNDERSTOOD) != "knowledge_query"
    study = studies.get(db, study.id)
    assert engine.languages.named(study.language) is engine.languages.shipped
    assert "language model changed" in conduct.version_warnings(load(db, study))[0]

    while versions.unfinished(db):
        time.sleep(0.2)
    [refit] = versions.every(db)
    assert (refit.cause, refit.state, refit.examples) == ("erasure", "ready", 6)
    assert intent(engine, HOURS[0]) == "opening_hours"
    assert intent(engine, MISUNDERSTOOD) != "knowledge_query"


def test_a_restore_deletes_the_model_again_even_if_the_example_had_been_removed(engine, models):
    with engine.store.transaction() as db:
        examples.drop(db, 1)
    backup = backups.make(engine.config)
    with engine.store.transaction() as db:
        erasure.erase(db, OWNER.channel, OWNER.person)
    engine.close()
    backups.restore(engine.config, backup)
    with closing(Engine(engine.config, models)) as again:
        [queued] = versions.every(again.store.db)
        assert (queued.state, queued.examples, queued.promoted) == ("waiting", 6, 1)
        assert again.store.db["language_models"].count == 0


def test_after_an_upgrade_the_shipped_model_serves_while_the_promoted_one_is_rebuilt(engine):
    with engine.store.transaction() as db:
        versions.update(db, 1, recipe="an older one")
        versions.rebuild_outdated(db, engine.languages.recipe)
    assert engine.languages.current() is engine.languages.shipped
    [queued] = versions.unfinished(db)
    assert (queued.cause, queued.examples, queued.promoted) == ("upgrade", 7, 1)
    with pytest.raises(TuteeError, match="still being trained"):
        choosing.request(db, engine.config)


def test_stopping_leaves_the_job_waiting_and_repeated_kills_fail_it(make_engine):
    engine = make_engine()
    with engine.store.transaction() as db:
        examples.keep_written(db, HOURS[0], "hours")
        number = choosing.request(db, engine.config)
    engine.trainer.work(lambda *_: engine.trainer.close())
    assert (versions.get(db, number).state, versions.get(db, number).tries) == ("waiting", 0)

    with engine.store.transaction() as db:
        versions.update(db, number, state="training", tries=MOST_TRIES)
    engine.config.training.mkdir()
    make_engine().trainer.work()
    assert "you can train again" in versions.get(db, number).note
    assert not engine.config.training.exists()


def test_bad_input_on_the_page_is_refused_and_keeps_what_was_typed(client):
    for form, reason in [
        ({"label": "restart"}, "for its own use"),
        ({"label": "forget", "names": "cup"}, "in none of the sentences"),
    ]:
        page = client.post("/admin/language/examples", data={"sentences": "bin <the> mug"} | form)
        assert page.status_code == 400 and reason in page.text
        assert "bin &lt;the&gt; mug</textarea>" in page.text
    assert "no examples" in client.post("/admin/language/train").text
    reply = {"label": "forget", "reply": "No"}
    assert "has an action" in client.post("/admin/language/replies", data=reply).text
    assert client.get("/admin/language/models/9").status_code == 404
