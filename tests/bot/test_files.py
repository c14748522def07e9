from pathlib import Path

import pytest

from bot.errors import TuteeError
from bot.files import check_writable, new_file, writing


def test_a_write_that_fails_leaves_the_old_file_and_nothing_else(tmp_path):
    (file := tmp_path / "a").write_text("old")
    with pytest.raises(KeyboardInterrupt), new_file(file) as opened:
        opened.write(b"new")
        raise KeyboardInterrupt
    assert (list(tmp_path.iterdir()), file.read_text()) == ([file], "old")


def test_a_folder_is_checked_without_being_made(tmp_path):
    check_writable(tmp_path / "new" / "deeper")
    assert not list(tmp_path.iterdir())
    (tmp_path / "file").touch()
    with pytest.raises(TuteeError, match="A file stands where its folder should be"):
        check_writable(tmp_path / "file" / "out")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="Only Linux has a full device.")
def test_a_full_disk_is_named_with_the_remedy():
    with pytest.raises(TuteeError, match=r"No space .* Free some space"), writing("out.csv"):
        Path("/dev/full").write_text("x")
