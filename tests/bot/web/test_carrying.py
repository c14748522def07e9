import re
import zipfile

from playwright.sync_api import expect

from tests.processes import tutee
from tests.traces import found_in
from tests.zips import folder_of, listing, zipped


def drop(page, *paths):
    """A real drag from the desktop, which alone can carry a folder."""
    session = page.context.new_cdp_session(page)
    data = {"items": [], "files": [str(path) for path in paths], "dragOperationsMask": 1}
    for kind in ("dragEnter", "dragOver", "dragOver", "drop"):
        session.send("Input.dispatchDragEvent", {"type": kind, "x": 600, "y": 300, "data": data})


def pick(page, button, path):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name=button).click()
    chooser.value.set_files(path)


def download(page, button, path):
    with page.expect_download() as started:
        page.get_by_role("button", name=button, exact=True).click()
    assert re.fullmatch(r"tutee-[\d-]+\.zip", started.value.suggested_filename)
    started.value.save_as(path)
    return path


def test_zips_and_folders_go_in_and_the_export_comes_back(serve, visit, tmp_path):
    files = {
        "toys.zip": zipped({"<b>cube/1.jpg": "cube1", "<b>cube/cut.jpg": "broken1"}),
        "bad.zip": b"no zip",
        "picked/Käse/1.jpg": "cone1",
        "picked/Käse/Thumbs.db": b"litter",
        "dropped/mibble/deep/1.jpg": "mibble1",
        "dropped/snerl/1.jpg": "snerl1",
    }
    folder_of(tmp_path, files)
    with serve() as server:
        page = visit(server.link, permissions=["clipboard-read", "clipboard-write"])
        last = page.locator("#turns .turn").last
        expect(page.locator("#export")).to_be_disabled()
        pick(page, "Import zip", tmp_path / "toys.zip")
        expect(last).to_contain_text("Added 1 photo: <b>cube.")
        expect(last).to_contain_text("<b>cube/cut.jpg: That file is not a photo")
        pick(page, "Import folder", tmp_path / "picked")
        expect(last).to_contain_text("Added 1 photo: Käse.")
        drop(page, tmp_path / "dropped")
        expect(last).to_contain_text("Added 2 photos: mibble, snerl.")
        drop(page, tmp_path / "bad.zip")
        expect(last).to_contain_text("I can't import bad.zip")
        expect(page.locator("#knows-summary")).to_have_text("4 names, from 4 photos.")

        export = download(page, "Export", tmp_path / "export.zip")
        folders = [path.partition("/")[0] for path in listing(export.read_bytes())]
        assert folders == ["Käse", "b_cube", "mibble", "snerl", "tutee-manifest.json"]
        drop(page, export)
        expect(last).to_contain_text("Already known: 4 photos.")
        page.fill("#text", "export")
        page.press("#text", "Enter")
        again = download(page, "Download the zip", tmp_path / "again.zip")
        assert listing(again.read_bytes()) == listing(export.read_bytes())

        page.get_by_role("button", name="Share", exact=True).click()
        page.get_by_role("button", name="Copy the code").click()
        expect(last).to_contain_text("Copied")
        code = page.evaluate("navigator.clipboard.readText()")
        options = ("--preset", "light", "--data", server.data)
        friend = tutee("chat", *options, stdin=f"{code}\n/1\n")
        assert "Added 4 photos: <b>cube, Käse, mibble, snerl." in friend.stdout

        # A command beside the server, whose next turn must know of it.
        more = folder_of(tmp_path / "more", {"norp/1.jpg": "norp1"})
        assert tutee("import", more, "--chat", "browser", *options).returncode == 0
        page.fill("#text", "/list")
        page.press("#text", "Enter")
        expect(last).to_contain_text("norp: 1 photo")
        assert "Traceback" not in server.errors


def test_zips_need_the_secret(api):
    for method, path in (("GET", "/export"), ("POST", "/import"), ("GET", "/import/progress")):
        assert api.request(method, path, headers={"Authorization": ""}).status_code == 401


def test_a_person_downloads_their_data_and_erases_it(visit, serve):
    with serve() as server:
        page = visit(server.link)
        for words in ("my secret zorblat", "/privacy"):
            page.locator("#text").fill(words)
            page.locator("#send").click()
        page.get_by_role("button", name="Download my data").click()
        with page.expect_download() as started:
            page.get_by_role("button", name="Download the zip").click()
        assert b"zorblat" in zipfile.ZipFile(started.value.path()).read("turns.jsonl")
        page.locator("#text").fill("/erase")
        page.locator("#send").click()
        page.get_by_role("button", name="Yes, erase it all").click()
        expect(page.locator("#turns")).to_contain_text("erased everything")
        assert "zorblat" not in page.content()
        assert found_in(server.data, "zorblat") == []
        assert page.request.get(server.link.partition("#")[0] + "health").text() == "ok\n"
