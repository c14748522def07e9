import os
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

import media
from media import GalleryError, find_classes, install_gallery, list_galleries, open_gallery


def make(folder, *names):
    for seed, name in enumerate(names):
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(media.to_jpeg(media.draw("red cube", seed)))
    return folder


def classes(folder):
    found = find_classes(folder).classes
    return {name: [path.name for path in paths] for name, paths in found.items()}


@pytest.fixture
def root(tmp_path):
    return tmp_path / "data" / "galleries"


@pytest.fixture
def source(tmp_path):
    return make(tmp_path / "source", "mug/1.jpg", "mug/2.jpg", "чашка чая/1.jpg")


def test_a_folder_as_people_have_it(tmp_path):
    make(
        tmp_path,
        *("mug/IMG_10.JPG", "mug/IMG_9.Jpeg", "mug/kitchen/a.png", "cafe\u0301/download"),
        *(".DS_Store", "mug/._IMG_9.Jpeg", "mug/Thumbs.db", "__MACOSX/mug/x.jpg", "index.csv"),
        *("loose.jpg", "mug/clip.MOV"),
    )
    (tmp_path / "empty").mkdir()
    (tmp_path / "mug" / "kitchen" / "up").symlink_to(tmp_path)
    assert classes(tmp_path) == {"café": ["download"], "mug": ["IMG_9.Jpeg", "IMG_10.JPG", "a.png"]}
    skipped = {item.path.name for item in find_classes(tmp_path).skipped}
    assert skipped == {"empty", "loose.jpg", "clip.MOV"}


@pytest.mark.parametrize(
    "names",
    [
        ("things/mug/1.jpg", "things/mug/2.jpg", "things/pen/3.jpg", "__MACOSX/things/x.jpg"),
        ("Test/mug/1.jpg", "train/mug/2.jpg", "train/pen/3.jpg"),
        ("set/test/mug/1.jpg", "set/train/mug/2.jpg", "set/train/pen/3.jpg"),
        ("mug/monday/1.jpg", "mug/tuesday/2.jpg", "pen/monday/3.jpg"),
    ],
)
def test_classes_are_found_inside_wrappers_and_splits(tmp_path, names):
    assert classes(make(tmp_path, *names)) == {"mug": ["1.jpg", "2.jpg"], "pen": ["3.jpg"]}


def test_a_train_can_be_a_class(tmp_path):
    assert classes(make(tmp_path, "train/1.jpg")) == {"train": ["1.jpg"]}


def test_folders_without_classes_say_why(tmp_path):
    make(tmp_path, "1.jpg")
    for name, reason in [("absent", "does not exist"), ("1.jpg", "is a file"), (".", "its own")]:
        with pytest.raises(GalleryError, match=reason):
            find_classes(tmp_path / name)


def test_installing_stores_clean_photos_and_names_the_rest(root, source):
    first = (source / "mug" / "1.jpg").read_bytes()
    (source / "mug" / "1.jpg").write_bytes(first + b"private")
    (source / "mug" / "copy.jpg").write_bytes(first)
    (source / "mug" / "cut.jpg").write_bytes(first[:2000])
    steps = []
    installed = install_gallery(root, "my things", source, progress=lambda *at: steps.append(at))
    assert installed.gallery.counts == {"mug": 2, "чашка чая": 1}
    assert installed.gallery.jpeg("mug", 0) == first
    assert [item.path.name for item in installed.skipped] == ["copy.jpg", "cut.jpg"]
    assert steps == [(done, 5) for done in range(1, 6)]
    assert [gallery.name for gallery in list_galleries(root)] == ["my things", "toys", "lookalikes"]
    assert root.stat().st_mode & 0o077 == root.parent.stat().st_mode & 0o077 == 0


def test_a_photo_in_two_classes_is_kept_once_and_both_files_are_named(root, source):
    (source / "чашка чая" / "stray.jpg").write_bytes((source / "mug" / "1.jpg").read_bytes())
    installed = install_gallery(root, "things", source)
    assert installed.gallery.counts == {"mug": 2, "чашка чая": 1}
    [skipped] = installed.skipped
    assert (skipped.path.name, skipped.reason) == (
        "stray.jpg",
        "It is the same photo as mug/1.jpg.",
    )


def test_a_gallery_is_replaced_only_on_request_and_only_whole(root, source, tmp_path):
    def interrupt(done, total):
        raise KeyboardInterrupt

    install_gallery(root, "things", source)
    other = make(tmp_path / "other", "pen/1.jpg")
    with pytest.raises(media.GalleryExists):
        install_gallery(root, "things", other)
    with pytest.raises(KeyboardInterrupt):
        install_gallery(root, "things", other, replace=True, progress=interrupt)
    assert [path.name for path in root.iterdir()] == ["things"]
    assert "mug" in open_gallery(root, "things").counts
    assert install_gallery(root, "things", other, replace=True).gallery.counts == {"pen": 1}


def test_nothing_is_installed_from_broken_files(root, tmp_path):
    (make(tmp_path / "source", "mug/1.jpg") / "mug" / "1.jpg").write_text("not a photo")
    with pytest.raises(GalleryError, match=r"1\.jpg"):
        install_gallery(root, "things", tmp_path / "source")
    assert list(root.iterdir()) == []


def test_removing_leaves_the_originals(root, source):
    install_gallery(root, "फल", source)
    media.remove_gallery(root, "फल")
    assert [gallery.name for gallery in list_galleries(root)] == ["toys", "lookalikes"]
    assert (source / "mug" / "1.jpg").exists()


def test_a_stray_folder_among_the_galleries_is_passed_over(root):
    (root / "things (copy)").mkdir(parents=True)
    assert [gallery.name for gallery in list_galleries(root)] == ["toys", "lookalikes"]


@pytest.mark.parametrize("name", ["", ".", "..", "../x", "a/b", "/tmp", "a\n", "Toys", "字" * 90])
def test_unsafe_names_are_refused(root, source, name):
    with pytest.raises(GalleryError):
        install_gallery(root, name, source)
    assert not root.exists()


@given(st.text(st.sampled_from("./\\a\0 ") | st.characters(), max_size=4))
def test_no_name_opens_a_folder_outside_the_root(tmp_path_factory, name):
    root = tmp_path_factory.getbasetemp()
    with suppress(GalleryError):
        assert open_gallery(root, name).folder.resolve().parent == root


@pytest.mark.parametrize(("class_name", "index"), [("mug", 2), ("mug", -1), ("../things/mug", 0)])
def test_only_a_gallerys_own_photos_are_served(root, source, class_name, index):
    with pytest.raises(GalleryError, match="no such photo"):
        install_gallery(root, "things", source).gallery.jpeg(class_name, index)


def test_a_name_that_is_not_utf8_stays_printable(tmp_path):
    try:
        make(tmp_path, os.fsdecode(b"caf\xe9/1.jpg"))
    except OSError:
        pytest.skip("this file system takes only UTF-8 names")
    assert list(classes(tmp_path)) == ["caf\ufffd"]


@pytest.mark.parametrize("name", media.CLASSES)
def test_drawn_pictures_repeat_with_their_seed_and_vary_without(root, name):
    assert media.draw(name, 3).tobytes() == media.draw(name, 3).tobytes()
    toys = open_gallery(root, media.BUILT_IN)
    assert len({media.read_photo(toys.jpeg(name, index)).digest for index in range(3)}) == 3


def test_the_look_alikes_are_all_different_and_apart_from_the_toys(root):
    faces = open_gallery(root, "lookalikes")
    assert len({faces.jpeg(name, index) for name in faces.counts for index in (0, 29)}) == 16
    for name, index in (("cat", 30), ("mibble", 0)):
        with pytest.raises(GalleryError, match="no such photo"):
            faces.jpeg(name, index)
    with pytest.raises(GalleryError, match="built-in"):
        media.remove_gallery(root, "Lookalikes")
