"""`tutee study report` and `tutee study export`, on thin, odd and awkward data."""

import csv
import re
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from typer.testing import CliRunner

from bot.activities.study.measures import MEASURES
from bot.activities.study.results import codebook, export, load
from bot.activities.study.results.report import build
from bot.cli import app
from bot.errors import TuteeError
from tests.bot.activities.study.results.fixed import ACTIVE, PASSIVE, by_title, fixed, table

BOTH = [PASSIVE, ACTIVE]
RECRUITER_ID = "5F3a9c0de1b2"


def tutee(folder, command, out, *more):
    arguments = ["study", command, folder / "study.yml", "--data", folder, "--out", folder / out]
    return CliRunner().invoke(app, list(map(str, [*arguments, *more])), catch_exceptions=False)


def read(path):
    assert path.read_bytes().startswith(b"\xef\xbb\xbf")
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize(
    ("statuses", "said"),
    [
        ([], "Nobody has completed"),
        (["active"], "Nobody has completed"),
        (["completed"], "one part"),
    ],
)
def test_too_few_participants(tmp_path, statuses, said):
    with fixed(tmp_path) as made:
        for status in statuses:
            made.teacher(0, BOTH, status=status)
    tutee(tmp_path, "report", "report.html")
    tutee(tmp_path, "export", "out")
    page = (tmp_path / "report.html").read_text()
    assert said in page and not re.search(r"\b(nan|inf|None)\b", page)
    assert by_title(page, "primary-tests")["Testing accuracy"][0] == "too few to test"
    assert len(read(tmp_path / "out" / "participants.csv")) == len(statuses)


def test_a_simulation_is_asked_for_and_marked_everywhere(tmp_path):
    with fixed(tmp_path, "simulated") as made:
        made.teacher(0, BOTH)
    with pytest.raises(TuteeError, match="pass --simulated"):
        tutee(tmp_path, "report", "report.html")
    file = tmp_path / "study.yml"
    file.write_text(file.read_text().replace("participants: 4", "participants: 40"))
    assert "differs" not in tutee(tmp_path, "report", "report.html", "--simulated").output
    tutee(tmp_path, "export", "out", "--simulated")
    page, latex = ((tmp_path / f"report.{kind}").read_text() for kind in ("html", "tex"))
    for marked in ("<title>.*", "<h1>.*", "<figcaption>.*", "(?s)<svg.*?</svg>"):
        found = re.findall(marked, page)
        assert found and all("Simulated data" in each for each in found)
    assert latex.count(r"\caption{Simulated data") == page.count("<table>") > 10
    for file in (tmp_path / "out").iterdir():
        assert {row["simulated"] for row in read(file)} == {"1"}


def test_a_changed_file_or_code_is_flagged_and_rasa_is_not_imported(tmp_path):
    with fixed(tmp_path) as made:
        made.teacher(0, BOTH)
        who = made.teacher(1, BOTH, versions=["v1", "v2"])
    file, out = tmp_path / "study.yml", tmp_path / "report.html"
    file.write_text(file.read_text().replace("A fixed study", "Another title"))
    script = "import sys, bot.cli\ntry: bot.cli.main()\nfinally: assert 'rasa' not in sys.modules"
    command = [sys.executable, "-c", script, "study", "report", file, "--data", tmp_path]
    done = subprocess.run([*command, "--out", out], capture_output=True, text=True, check=True)
    assert "differs from the frozen design, in: title" in done.stderr
    assert "Warning" not in done.stderr
    page = out.read_text()
    assert "<h1>A fixed study" in page and "differs between participants" in page
    assert "v1 (n = 2); v2 (n = 1)" in page and f"while these took part: {who.pseudonym}." in page


def test_a_manuscript_is_not_overwritten(tmp_path):
    with fixed(tmp_path):
        (tmp_path / "paper.tex").write_text("mine")
    with pytest.raises(TuteeError, match="not written by Tutee"):
        tutee(tmp_path, "report", "paper.html")
    assert (tmp_path / "paper.tex").read_text() == "mine"


def test_three_arms_with_awkward_words(tmp_path):
    odd = r"_<b>$\frac$ 50% & 猫"
    arms = [{"name": odd, "policy": "herding"}, {"name": PASSIVE, "policy": "passive"}]
    arms.append({"name": ACTIVE, "policy": "entropy"})
    asked = {"after_arm": [{"id": "enjoyment", "text": odd, "type": "likert", "points": 6}]}
    changes = {"arms": arms, "questionnaires": asked, "primary_outcome": "enjoyment", "title": odd}
    with fixed(tmp_path, **changes) as made:
        for index in range(2):
            made.teacher(index, [odd, *BOTH])
        report = build(load(made.db, made.study))
    assert odd not in report.html
    header, row = table(report.html, "ratings")
    assert header[1::2] == [f"{odd} (n = 2)", "quiet (n = 2)", "curious (n = 2)"]
    assert header[2::2] == ["Paper, active", "Paper, passive", "Paper, active"]
    assert row == ["Enjoyment", "4.00 ± 0.00", "–", "2.50 ± 0.71", "–", "4.00 ± 0.00", "–"]
    assert len(by_title(report.html, "primary-tests")) == 3
    plots = re.findall("(?s)<svg.*?</svg>", report.html)
    assert [odd in "".join(ElementTree.fromstring(svg).itertext()) for svg in plots] == [True] * 2
    assert r"\_\textless{}b\textgreater{}\$\textbackslash{}frac\$ 50\% \& 猫" in report.latex


def test_own_photos_have_no_unseen_ones(tmp_path):
    with fixed(tmp_path, gallery="own") as made:
        made.teacher(0, BOTH)
        page = build(load(made.db, made.study)).html
    assert by_title(page, "learned")["Leave-one-out accuracy"] == ["0.0%", "1", "100.0%", "1"]
    assert "need a gallery" in page and "Accuracy on unseen photos" not in page


def test_export(tmp_path):
    with fixed(tmp_path) as made:
        who = made.teacher(0, BOTH, RECRUITER_ID, says=f"=1+1 é, I am {RECRUITER_ID.lower()}")
        made.teacher(1, BOTH, "another-id", excluded=f"The same as {RECRUITER_ID}")
        files, study = export.rows(load(made.db, made.study)), made.study
    for name, rows in files.items():
        assert all(row.keys() == codebook.COLUMNS[name].keys() for row in rows) and rows
    assert MEASURES.keys() <= codebook.COLUMNS["sittings.csv"].keys()

    out = tmp_path / "out"
    with pytest.raises(TuteeError, match="must not go inside"):
        tutee(tmp_path, "export", "out", "--payments", out / "pay.csv")
    tutee(tmp_path, "export", "out", "--payments", tmp_path / "pay.csv")
    everything = "".join(file.read_text() for file in out.iterdir()).lower()
    for secret in (RECRUITER_ID.lower(), "another-id", who.token, study.secret, study.code):
        assert secret not in everything
    paid = {"simulated": "0", "channel": "web", "id": RECRUITER_ID, "status": "completed"}
    assert read(tmp_path / "pay.csv") == [paid, paid | {"id": "another-id"}]

    def theirs(name, *columns):
        rows = [row for row in read(out / name) if row["participant"] == who.pseudonym]
        return [tuple(row[column] for column in columns) for row in rows]

    turns = theirs("turns.csv", "input", "photos", "predicted_intent", "corrected_intent")
    assert turns[11:13] == [
        ("pressed", "", "confirmation", ""),
        ("typed", "107 108", "rejection", "description"),
    ]
    assert set(theirs("turns.csv", "text")) == {("'=1+1 é, I am [id]",)}
    asked = theirs("test_queries.csv", "turn", "photo", "taught", "correct")
    assert asked[2:5] == [("5", "103", "0", "0"), ("6", "103", "0", "1"), ("7", "101", "1", "1")]
    assert theirs("sittings.csv", "testing_accuracy") == [("0.5",), ("0.833333",)]
    assert theirs("answers.csv", "value", "passed")[:2] == [("20", ""), ("2", "1")]
    described = {(row["file"], row["column"]) for row in read(out / "codebook.csv")}
    assert {(name, column) for name in files for column in read(out / name)[0]} <= described
    assert {
        ("answers.csv", f"question = {q}") for (q,) in theirs("answers.csv", "question")
    } <= described
