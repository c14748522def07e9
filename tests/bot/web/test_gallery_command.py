import media
from tests.processes import tutee


def test_adding_listing_and_removing(tmp_path):
    def gallery(*arguments):
        preset = ("--preset", "light") if arguments[0] == "add" else ()
        return tutee("gallery", *arguments, *preset, "--data", tmp_path / "data")

    source = tmp_path / "photos"
    (source / "mug").mkdir(parents=True)
    media.draw("blue cylinder", 0).save(source / "mug" / "1.PNG")
    (source / "mug" / "[broken].jpg").touch()

    added = gallery("add", "kitchen", source)
    assert (added.returncode, added.stdout) == (0, "Installed kitchen: 1 photo in 1 class.\n")
    assert "[broken].jpg: That file is empty." in added.stderr
    again = gallery("add", "kitchen", source)
    assert (again.returncode, "--replace" in again.stderr) == (1, True)
    assert gallery("add", "kitchen", source, "--replace").returncode == 0
    assert gallery("list").stdout.splitlines() == [
        "kitchen: 1 photo in 1 class",
        "toys: 144 photos in 12 classes (built in)",
        "lookalikes: 240 photos in 8 classes (built in)",
    ]
    assert gallery("remove", "kitchen").stdout == "Removed kitchen.\n"
    assert gallery("remove", "kitchen").stderr == "tutee: There is no gallery called kitchen.\n"
