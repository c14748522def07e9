import io
import json
import random
import re
import struct
import unicodedata
import zipfile
import zlib

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import media
from media import About, Collection, CollectionError, Fact, Item, PhotoError, open_collection
from media.manifest import folder_names
from tests.zips import folder_of, listing, zipped

AWKWARD = [
    *("a/b", "a\\b", "a_b", "..", ".", "CON", "con.txt", "COM¹", "Mug", "mug", "mug.", "mug (2)"),
    *("café", "cafe\u0301", "ß", "SS", "ı", "I", "__MACOSX", "Thumbs.db", "_counter-examples"),
    *("tutee-manifest.json", "train", "🍌", "🍎", "猫" * 100, "a\0b", " x ", "a\u200db", "C:"),
]
texts = st.text(min_size=1, max_size=30).filter(str.strip)
name_lists = st.lists(st.sampled_from(AWKWARD) | texts, min_size=1, max_size=8, unique=True)


def contents(collection):
    photos = {item.read(): (item.name, sorted(item.denied)) for item in collection.items}
    return collection.concepts, photos


def read(source):
    with open_collection(source) as collection:
        return {item.place: item.name for item in collection.items}


def written(collection, *arguments):
    file = io.BytesIO()
    media.write_zip(collection, file, *arguments)
    return file.getvalue()


def invented(names, rng, note="Mind it"):
    concepts = {name: About("a", [Fact(role="note", text=note)]) for name in names}
    items = []
    for number in range(3 * len(names)):
        name, data = rng.choice([*names, None]), rng.randbytes(rng.randint(100, 3000))
        denied = [other for other in names if other != name and rng.random() < 0.3]
        if name or denied:
            items.append(Item("", lambda data=data: data, name, denied, number, len(data)))
    return Collection(concepts, items)


@given(name_lists)
@example(AWKWARD)
def test_folders_are_legal_and_distinct_everywhere(names):
    folders = list(folder_names(names).values())
    for fold in (str.lower, str.upper, str.casefold):
        assert len({unicodedata.normalize("NFD", fold(f)) for f in folders}) == len(names)
    for folder in folders:
        assert not re.search(r'[<>:"/\\|?*.\x00-\x1f]|^[_ ]| $', folder)
        assert not re.fullmatch(r"CON|PRN|AUX|NUL|(COM|LPT)[\d¹²³]", folder.upper())
        assert 0 < len(unicodedata.normalize("NFD", folder).encode()) < 256


@given(name_lists, texts, st.integers(0, 99))
@example(AWKWARD, "=1+1\n", 0)
def test_any_names_survive_a_round_trip(names, note, seed):
    collection = invented(names, random.Random(seed), note)
    with open_collection(written(collection)) as back:
        assert contents(back) == contents(collection)
        assert back.skipped == []


@given(name_lists, st.integers(0, 99))
def test_parts_keep_to_their_size_and_add_up_to_the_whole(names, seed):
    collection = invented(names, random.Random(seed))
    parts = media.split(collection, 8000)
    concepts, photos = {}, {}
    for number, items in enumerate(parts, 1):
        data = written(collection, items, (number, len(parts)))
        assert len(data) <= 8000
        with open_collection(data) as part:
            assert part.skipped == []
            its_concepts, its_photos = contents(part)
        concepts, photos = concepts | its_concepts, photos | its_photos
    assert (concepts, photos) == contents(collection)


@pytest.mark.parametrize("place", ["one folder", "part {}"])
def test_parts_can_be_unzipped_together_or_side_by_side(tmp_path, place):
    collection = invented(AWKWARD, random.Random(1))
    parts = media.split(collection, 40_000)
    assert len(parts) > 2
    for number, items in enumerate(parts, 1):
        data = written(collection, items, (number, len(parts)))
        zipfile.ZipFile(io.BytesIO(data)).extractall(tmp_path / place.format(number))
    with open_collection(tmp_path) as back:
        assert contents(back)[1] == contents(collection)[1]
        assert back.concepts.keys() == collection.concepts.keys()


def test_an_export_can_be_edited_and_zipped_again_by_a_mac():
    collection = Collection({"é/a": About()}, [Item("", lambda: b"1", "é/a", id=1)])
    archive = zipfile.ZipFile(io.BytesIO(written(collection)))
    assert listing(written(collection)) == ["tutee-manifest.json", "é_a/000001.jpg"]
    files = {name: archive.read(name) for name in archive.namelist()}
    files |= {"é_a/mine.jpg": b"2", "new/1.jpg": b"3"}
    files = {unicodedata.normalize("NFD", f"x/{name}"): data for name, data in files.items()}
    found = read(zipped(files | {"__MACOSX/x/._tutee-manifest.json": b"fork"}))
    assert found == {"x/é_a/000001.jpg": "é/a", "x/é_a/mine.jpg": "é/a", "x/new/1.jpg": "new"}


def test_a_zip_is_read_as_its_folder_is(tmp_path):
    litter = ["__MACOSX/P/fern/._1.jpg", "P/.DS_Store", "P/fern/._1.jpg", "P/ivy/Thumbs.db"]
    paths = [*litter, "P/desktop.ini", "P/fern/1.jpg", "P/fern/2020/2.PNG", "P/ivy/1.jpg"]
    wanted = {"P/fern/1.jpg": "fern", "P/fern/2020/2.PNG": "fern", "P/ivy/1.jpg": "ivy"}
    assert read(folder_of(tmp_path, dict.fromkeys(paths, b"x"))) == wanted
    assert read(zipped(dict.fromkeys(["P/", *paths], b"x"))) == wanted
    assert read(zipped({path.replace("/", "\\"): b"x" for path in paths})) == wanted
    assert read(zipped({f"./{path}": b"x" for path in paths})) == wanted


@pytest.mark.parametrize("raw", ["Käse".encode(), "Ka\u0308se".encode(), "Käse".encode("cp437")])
def test_names_that_are_not_marked_as_utf8(raw):
    stand_in = "Q" * len(raw)
    data = zipped({f"{stand_in}/1.jpg": b"x"}).replace(stand_in.encode(), raw)
    assert read(data) == {"Käse/1.jpg": "Käse"}


def test_a_unicode_path_field_wins():
    info, name = zipfile.ZipInfo("___/1.jpg"), "кот/1.jpg".encode()
    info.extra = struct.pack("<HHBI", 0x7075, 5 + len(name), 1, zlib.crc32(b"___/1.jpg")) + name
    assert read(zipped({info: b"x"})) == {"кот/1.jpg": "кот"}


def manifest(**fields):
    whole = {"format": "tutee-collection", "version": 1, "concepts": []} | fields
    return zipped({"tutee-manifest.json": json.dumps(whole).encode(), "a/1.jpg": b"x"})


def patched(data, offset, value):
    """With a field of the first index entry changed."""
    at = data.index(b"PK\1\2") + offset
    return data[:at] + value + data[at + len(value) :]


ONE = zipped({"a/1.jpg": b"x"})


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda: b"", "not a zip"),
        (lambda: ONE[:-30], "cut short"),
        (lambda: zipped({"1.jpg": b"x"}), "no folders of photos"),
        (lambda: zipped({"../a/1.jpg": b"x"}), "no folders of photos"),
        (lambda: patched(ONE, 8, b"\1"), "password"),
        (lambda: patched(ONE, 24, struct.pack("<I", 10**9)), "unpacks to over 20 times"),
        (lambda: zipped({"a/" * 40 + "1.jpg": b"x"}), "30 deep"),
        (lambda: zipped({f"a/{n}.jpg": b"" for n in range(60_001)}, 0), "60,000 files"),
        (lambda: zipped({f"a/{n}.jpg": b"" for n in range(20_001)}, 0), "20,001 photos"),
        (lambda: zipped({f"{n}/1.jpg": b"" for n in range(2_001)}, 0), "2,001 names"),
        (lambda: zipped({"tutee-manifest.json": b"{"}), "not valid JSON"),
        (lambda: manifest(version="1"), "whole number"),
        (lambda: manifest(version=2), "version 2"),
        (lambda: manifest(concepts=[{"name": "\ud800", "folder": "a"}]), "concepts.0.name"),
        (lambda: manifest(concepts=[{"name": " ", "folder": "a"}]), "blank"),
    ],
)
def test_what_cannot_be_used_is_refused_with_its_cause(make, reason):
    with pytest.raises(CollectionError, match=reason):
        read(make())


def test_a_manifest_cannot_point_outside_its_folder(tmp_path):
    entry = {"name": "a", "folder": "../private", "counter_examples": ["../private/1.jpg"]}
    zipfile.ZipFile(io.BytesIO(manifest(concepts=[entry]))).extractall(tmp_path / "export")
    folder_of(tmp_path, {"private/1.jpg": b"secret"})
    with open_collection(tmp_path / "export") as collection:
        assert [item.read() for item in collection.items] == [b"x"]
        assert [place for place, _ in collection.skipped] == ["../private/1.jpg"]


@given(st.integers(0, 10_000), st.binary(min_size=1, max_size=4))
def test_damage_anywhere_is_refused_or_harmless(at, noise):
    whole = zipped({"a/1.jpg": b"x" * 50, "é/2.jpg": b"x" * 50})
    at %= len(whole)
    try:
        with open_collection(whole[:at] + noise + whole[at + len(noise) :]) as collection:
            assert all(item.read() == b"x" * 50 for item in collection.items)
    except (CollectionError, PhotoError) as error:
        assert str(error).endswith(".")
