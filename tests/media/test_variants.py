"""Folders and zips as other programs and devices really make them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from media import CollectionError, open_collection, readable
from tests.zips import folder_of, zipped

DRIVE = "P-20240131T120000Z"
NO_CLASS = "It is not in a class's folder."
EMPTY = "That folder holds no photos."


def read(source):
    with open_collection(source) as found:
        return sorted(item.name for item in found.items), dict(found.skipped)


def unmarked(names, code_page):
    """A zip that does not say how its names are encoded."""
    raw = {chr(65 + at) * 60: name.encode(code_page) for at, name in enumerate(names)}
    raw = {mark: name + b"/" + b"1" * (59 - len(name)) for mark, name in raw.items()}
    data = zipped({f"{mark}.JPG": b"x" for mark in raw})
    for mark, name in raw.items():
        data = data.replace(mark.encode(), name)
    return data


@pytest.mark.parametrize(
    ("paths", "skipped"),
    [
        ("P/Folder.jpg P/mug/1.jpg P/pen/1.jpg", {"P/Folder.jpg": NO_CLASS}),
        ("cover.jpg P/mug/1.jpg P/pen/1.jpg", {"cover.jpg": NO_CLASS}),
        ("New/.DS_Store P/mug/1.jpg P/pen/1.jpg", {"New": EMPTY}),
        ("train/mug/1.jpg train/pen/1.jpg test/1.jpg", {"test/1.jpg": NO_CLASS}),
        ("seg_train/mug/1.jpg seg_test/pen/1.jpg", {}),
        ("training_set/mug/1.jpg test_set/pen/1.jpg", {}),
        (f"{DRIVE}-001/P/mug/1.jpg {DRIVE}-002/P/pen/1.jpg", {}),
        (f"{DRIVE}-1-001/P/mug/1.jpg {DRIVE}-1-002/P/pen/1.jpg", {}),
        ("Takeout/index.html Takeout/G/mug/1.jpg Takeout/G/mug/1.jpg.json Takeout/G/pen/1.png", {}),
        ("mug/IMG_1.HEIC mug/IMG_1.MOV mug/IMG_1.AAE pen/2.JPG pen/2.JPG:Zone.Identifier", {}),
        ("mug/1.jpg pen/1.jpg pen/ehthumbs.db LOST.DIR/12 lost+found/13", {}),
        (
            "mug/1.jpg pen/1.jpg pen/.2.HEIC.icloud",
            {"pen/.2.HEIC.icloud": "It is still in iCloud. Download it first."},
        ),
    ],
)
def test_a_mug_and_a_pen_are_found(tmp_path, paths, skipped):
    files = dict.fromkeys(paths.split(), b"x")
    assert read(zipped(files)) == read(folder_of(tmp_path, files)) == (["mug", "pen"], skipped)


@pytest.mark.parametrize(
    ("paths", "classes"),
    [
        (["mug/1.jpg", "mug/more/2.jpg", "mug/more/3.jpg"], ["mug"] * 3),
        (["mug/1.jpg", "mug/2.jpg", "mug/a/3.jpg", "mug/b/4.jpg"], ["mug"] * 4),
        (["toy train/a/1.jpg", "test tube/a/1.jpg"], ["test tube", "toy train"]),
        (["test/mug/1.jpg", "train/Mug/2.jpg", "val/mug /3.jpg"], ["mug"] * 3),
    ],
)
def test_what_is_one_class_stays_one(paths, classes):
    assert read(zipped(dict.fromkeys(paths, b"x"))) == (classes, {})


@pytest.mark.parametrize(
    ("path", "remedy"),
    [("mug.zip", "Unpack it first"), ("mug/1.CR2", "as a JPEG"), ("1.jpg", "a folder of its own")],
)
def test_a_zip_with_nothing_to_learn_gets_a_remedy(path, remedy):
    with pytest.raises(CollectionError, match=remedy):
        read(zipped({path: b"x"}))


@pytest.mark.parametrize(
    ("code_page", "names"),
    [
        ("cp437", ["Löffel", "crème brûlée"]),
        ("cp850", ["maçã", "pão"]),
        ("cp852", ["łyżka", "żółw"]),
        ("cp866", ["кружка", "ручка"]),
        ("cp932", ["ソファ", "表"]),  # Each has the byte of a backslash in it.
        ("gbk", ["杯子", "钢笔"]),
        ("cp949", ["강아지", "고양이"]),
    ],
)
def test_names_from_windows_in_other_languages(code_page, names):
    assert read(unmarked(names, code_page)) == (names, {})


@given(st.text(st.characters(categories=["L"]), min_size=1, max_size=8))
def test_any_name_from_a_mac(name):
    assert read(unmarked([name], "utf-8"))[0] == [readable(name)]
