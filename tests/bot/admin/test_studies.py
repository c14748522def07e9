import io
import re
import zipfile

from playwright.sync_api import expect

from bot.activities.study import links
from bot.activities.study.results import export, load
from bot.store import owners, participants
from tests.bot.activities.study.studies import small
from tests.bot.admin.hosting import command
from tests.bot.web.hosting import Guest


def test_an_experimenter_sees_only_their_own_studies(console, client, tmp_path):
    mine, other, data = console.open(), console.open(), console.config.data
    console.add_account("lab", "experimenter")
    with console.engine.store.transaction() as db:
        owners.assign(db, mine.name, "lab")
    Guest(console, mine, "id=recruiters-own-id").begin()
    lab = console.visitor("lab")
    home = lab.get("/admin").text
    assert mine.name in home and other.name not in home and "/admin/people" not in home
    assert other.name in client.get("/admin/studies").text
    for path in ("", "/now", "/files/data.zip"):
        assert lab.get(f"/admin/studies/{other.id}{path}").status_code == 404
    assert lab.post(f"/admin/studies/{other.id}/exclusion").status_code == 404

    zipped = zipfile.ZipFile(
        io.BytesIO(lab.get(f"/admin/studies/{mine.id}/files/data.zip").content)
    )
    export.write(load(console.engine.store.db, mine), tmp_path / "csv")
    written = {file.name: file.read_bytes() for file in (tmp_path / "csv").iterdir()}
    assert {name: zipped.read(name) for name in zipped.namelist()} == written
    assert "A small study" in lab.get(f"/admin/studies/{mine.id}/files/report.html").text
    assert f"data.zip of {mine.name}" in client.get("/admin/audit").text

    command(data, "account", "remove", "lab")
    console.add_account("lab", "experimenter")
    assert mine.name not in console.visitor("lab").get("/admin").text


def test_a_study_changes_hands_by_command(console, tmp_path):
    file, data = tmp_path / "pilot.yml", console.config.data
    file.write_text(small(name="pilot").json())
    assert "no account" in str(command(data, "study", "open", file, "--owner", "lab").exception)
    assert "belongs to admin" in command(data, "study", "owner", file, "Admin").output
    assert owners.by_study(console.engine.store.db) == {"pilot": "admin"}
    assert "Only admins" in command(data, "study", "owner", file, "--nobody").output


def test_the_live_page_follows_a_study_and_excludes(console, page):
    check = {"id": "awake", "text": "Pick 2.", "type": "likert", "expect": "2"}
    study = console.open(questionnaires={"before": [check]})
    page.goto(links.live_link(console.config, study).replace(console.url, console.private_url))
    expect(page.locator("#content")).to_contain_text(links.participant_link(console.config, study))
    Guest(console, study).press("I do not agree")
    Guest(console, study, "id=recruiters-own-id").press("I agree", "Continue", "1", "Begin")
    Guest(console, study).press("I agree", "Continue", "2", "Begin")
    with console.engine.store.transaction() as db:
        careless, silent = participants.of_study(db, study.id)
        participants.update(db, silent.id, seen_at=0)

    def click(name):
        page.get_by_role("button", name=name, exact=True).click()

    def counted(name, number):
        expect(page.locator("#counts")).to_contain_text(re.compile(rf"{name}{number}(?!\d)"))

    counted("Dropped out", 1)
    counted("Declined", 1)
    counted("Failed a check", 1)
    counted("Places left", 3)
    arm = page.locator("#arms tr", has_text=silent.cell[0][0]).locator("td")
    expect(arm).to_have_text(["1", "0", "0 (0%)", "1 (100%)", "0"])
    row = page.locator("#rows tr", has_text=careless.pseudonym)
    expect(row).to_contain_text(re.compile(f"learning{careless.cell[0][0]}.*awake"))
    assert "recruiters-own-id" not in page.content()
    click(f"Exclude {careless.pseudonym}")
    page.get_by_label("Reason").fill("<b>careless</b>")
    click("Exclude")
    expect(row).to_contain_text("<b>careless</b>")
    counted("Places left", 4)
    click(f"Take back {careless.pseudonym}")
    counted("Excluded", 0)
