import json
import zipfile

from bot import exports
from bot.activities.teaching.facts import MAX_FACTS, MAX_NOTE
from bot.messages import Bundle
from tests.transcripts import Chat, picture


def imported(chat, path):
    return chat.send(imports=(Bundle.of(path, path.name),)).replies[0]


def folders(root, *photos):
    for photo in photos:
        (root / photo[:-1]).mkdir(parents=True, exist_ok=True)
        (root / photo[:-1] / f"{photo}.jpg").write_bytes(picture(photo))
    return root


def test_a_full_chat_refuses_new_photos_until_there_is_room(make_engine):
    Chat(make_engine(policy="passive", max_photos=2)).play("""
        > [cube1] this is a cube
        > [cone1 cone2 cone3] these are cones
        < refuse "holds 2 photos"
        < acknowledge cones
        > [mibble1] this is a mibble
        < refuse "holds 2 photos"
        = cube: cube1; cones: cone1
        > [cube1] what is this?
        < answer cube
        > /forget cube
        > (Yes, forget)
        > [mibble1] this is a mibble
        = cones: cone1; mibble: mibble1
    """)


def test_a_full_chat_refuses_new_names_but_learns_the_old(make_engine):
    Chat(make_engine(policy="passive", max_concepts=1)).play("""
        > [cube1] this is a cube
        > [mibble1] this is a mibble
        < refuse "my limit"
        < say "Got the photo"
        > [cube2] this is a cube
        = cube: cube1 cube2
    """)


def test_an_import_takes_what_fits_and_lists_the_rest(make_engine, tmp_path):
    chat = Chat(make_engine(max_photos=3, max_concepts=1))
    reply = imported(chat, folders(tmp_path / "in", "cone1", "cone2", "cube1", "mibble1"))
    assert "at most 3 photos" in reply.text and "my limit" in reply.text
    assert {name: len(photos) for name, photos in chat.labels().items()} == {"cone": 2}


def test_an_import_keeps_to_the_limits_on_facts(make_engine, tmp_path):
    engine = make_engine()
    Chat(engine).play("> [cube1] this is a cube")
    exports.save(engine.store, 1, tmp_path / "plain.zip")
    facts = [{"role": "note", "text": "x" * (MAX_NOTE + 1)}]
    facts += [{"role": "kind", "text": f"kind {n}"} for n in range(MAX_FACTS + 5)]
    with zipfile.ZipFile(tmp_path / "plain.zip") as old:
        files = {name: old.read(name) for name in old.namelist()}
    with zipfile.ZipFile(tmp_path / "long.zip", "w") as new:
        for name, content in files.items():
            if name.endswith(".json"):
                manifest = json.loads(content)
                manifest["concepts"][0]["facts"] = facts
                content = json.dumps(manifest)
            new.writestr(name, content)
    summary = imported(Chat(engine, "b"), tmp_path / "long.zip").details["imported"]
    assert (summary["added"], summary["facts"], summary["skipped"]) == (1, MAX_FACTS, 2)
