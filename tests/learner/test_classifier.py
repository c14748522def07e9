import re

from learner import Classifier
from tests.processes import ROOT
from tests.zips import folder_of, zipped

PLANTS = {f"{toy}/{n}.jpg": f"{toy}{n}" for toy in ("cube", "mibble") for n in (1, 2, 3)}


def test_the_documented_lines_run(tmp_path, monkeypatch, capsys):
    new = {"new-photos/a.jpg": "mibble7", "new-photos/b.jpg": "broken1"}
    monkeypatch.chdir(folder_of(tmp_path, new | {"plants.zip": zipped(PLANTS)}))
    [lines] = re.findall(r"```python\n(.*?)```", (ROOT / "docs/sharing.md").read_text(), re.DOTALL)
    exec(lines, {})
    first, second = capsys.readouterr().out.splitlines()
    assert first.startswith("a.jpg mibble ")
    assert second == "b.jpg None unreadable None"


def test_a_folder_teaches_and_a_photo_keeps_its_first_name(tmp_path):
    classifier = Classifier("light")
    folder_of(tmp_path, PLANTS | {"mibble/twin.jpg": "cube1", "cube/cut.jpg": "broken1"})
    assert classifier.name(tmp_path / "cube/1.jpg").status == "unknown"
    assert [place for place, _ in classifier.learn(tmp_path)] == ["cube/cut.jpg", "mibble/twin.jpg"]
    classifier.learn(tmp_path)
    assert classifier.learner.counts == {"cube": 3, "mibble": 3}
    assert classifier.name(tmp_path / "mibble/twin.jpg").name == "cube"
