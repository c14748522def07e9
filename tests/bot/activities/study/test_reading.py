import re
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.activities.study.design import Design
from bot.activities.study.reading import TEMPLATE, read_design, write_template
from bot.errors import TuteeError
from bot.yaml_files import MAX_BYTES

SHORT = """\
name: short
title: A short study
participants: 4
arms:
  - {name: quiet, policy: passive}
  - {name: asking, policy: entropy}
gallery: toys
consent: {version: 1, text: Agree.}
instructions: Teach.
learning: {instructions: Teach.}
testing: {instructions: Test.}
debriefing: Thanks.
"""


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    file = tmp_path_factory.mktemp("reading") / "study.yml"

    def read(text, encoding="utf-8"):
        file.write_bytes(text.encode(encoding))
        return read_design(file)

    return read


def complaint(read, *arguments):
    with pytest.raises(TuteeError) as raised:
        read(*arguments)
    return re.sub(r"\S*study.yml,? ", "", str(raised.value))


def asking(question, moment="at_end"):
    return f"{SHORT}questionnaires: {{{moment}: [{{id: q, text: Well, {question}}}]}}"


def test_a_new_file_holds_the_papers_protocol_with_codes_of_its_own(tmp_path):
    files = [tmp_path / "My pilot (2).yml", tmp_path / "new" / "007.yaml"]
    for file in files:
        write_template(file)
    first, second = map(read_design, files)
    assert (first.name, second.name) == ("My-pilot-2", "007")
    assert [f"{arm.policy} {arm.preset}" for arm in first.arms] == [
        "passive paper",
        "entropy paper",
    ]
    assert (first.participants, first.design, first.learning.classes) == (20, "within", 3)
    assert list(first.checklist.values()) == [2, 2, 2]
    assert (len(first.questions("after_arm")), len(first.questions("at_end"))) == (5, 4)
    codes = [(d.recruiting.completion_code, d.recruiting.decline_code) for d in (first, second)]
    assert len({*codes[0], *codes[1]}) == 4
    assert Design.parse_raw(first.json()) == first


def test_a_new_file_never_replaces_one(tmp_path):
    (tmp_path / "a.yml").write_text("mine")
    with pytest.raises(TuteeError, match="exists already"):
        write_template(tmp_path / "a.yml")
    assert (tmp_path / "a.yml").read_text() == "mine"


def test_the_templates_commented_examples_work(read):
    example = r"threshold: |class_sets:$|  - \[|- id: |  (text|type|optional): |\w+_link: "
    text = re.sub(rf"(?m)^( *)# (?={example})", r"\1", TEMPLATE.read_text("utf-8"))
    design = read(text.replace("class_sets: free", ""))
    assert (design.arms[1].threshold, len(design.class_sets)) == (0.3, 2)
    assert design.questions("at_end")[-1].type == "text"
    assert design.recruiting.decline_link.startswith("https://")


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (SHORT, "utf-8-sig"),
        (SHORT, "utf-16"),
        (SHORT.replace("\n", "\r\n"), "utf-8"),
        (SHORT.replace("passive", "Passive").replace("toys", "TOYS") + "Design: Within", "utf-8"),
        (SHORT + "class_sets: Free\nallow: none\nseed:\nrecruiting:\n", "utf-8"),
        (SHORT.replace("Teach.}", "Teach., budget: None}"), "utf-8"),
        (SHORT.replace("4", '" 4"') + "primary outcome: Testing_Accuracy", "utf-8"),
    ],
    ids=range(7),
)
def test_other_ways_to_type_or_save_it_give_the_same_design(read, text, encoding):
    assert read(text, encoding) == read(SHORT)


def test_texts_stay_as_typed(read):
    text = asking("type: Choice, options: [Yes, No, None, 010, 1:30, 2020-01-01], expect: no")
    text = text.replace("version: 1", "version: 1.10") + "\nrecruiting: {completion_code: 007}"
    design = read(text.replace("Thanks.", ">\n  One\n  ${HOME}.\n\n  Two."))
    [question] = design.questions("at_end")
    assert question.options == ["Yes", "No", "None", "010", "1:30", "2020-01-01"]
    assert (question.expect, design.consent.version) == ("No", "1.10")
    assert design.recruiting.completion_code == "007"
    assert design.debriefing == "One ${HOME}.\n\nTwo."


def test_a_class_is_spelt_as_a_gallery_keeps_it(read):
    assert read(SHORT + "class_sets: [[cafe\u0301, b, c]]").class_sets == [["caf\xe9", "b", "c"]]


def test_every_mistake_is_named_once_with_its_place(read):
    text = SHORT.replace("participants", "partcipants").replace("entropy", "entrpy, preset: papr")
    text = text.replace("version: 1, ", "").replace("Test.", "Test., label: two")
    assert complaint(read, text + "gallery: own").splitlines() == [
        "The file has 6 mistakes.",
        "line 3: partcipants: There is no such key here. Did you mean participants?",
        "line 6: arms[2].policy: There is no policy 'entrpy'. Did you mean entropy?",
        "line 6: arms[2].preset: There is no preset 'papr'. Did you mean paper?",
        "line 8: consent.version: It is missing.",
        "line 11: testing.label: Expected a whole number in plain digits, not 'two'.",
        "line 13: gallery (again): It is already set on line 7.",
    ]


MISTAKES = {
    "arms[2].name: 'Quiet' is used twice": SHORT.replace("asking", "Quiet"),
    "arms[1].threshold: The policy passive never": SHORT.replace("sive", "sive, threshold: 1"),
    "arms[2].threshold: Expected a number": SHORT.replace("entropy", "entropy, threshold: .5x"),
    "participants: It must be at least 1": SHORT.replace("4", "0"),
    "title: It needs a value": SHORT.replace("A short study", ""),
    "title: It can have at most 200": SHORT.replace("A short study", "x" * 201),
    "title: A # starts a comment": SHORT.replace("A short study", "Study #2"),
    "design: It cannot be 'betwen'. Did you mean between?": SHORT + "design: betwen",
    "learner_names: A participant meets 2": SHORT + "learner_names: [Ada]",
    "budget: It belongs under `learning:`": SHORT + "budget: 12",
    "allow: Expected a list": SHORT + "allow: knowledge",
    "allow[1]: It cannot be 'x'. Choose from: switching": SHORT + "allow: [x]",
    "class_sets[1]: learning.classes asks for 3": SHORT + "class_sets: [[a, b]]",
    "class_sets: Participants' own": SHORT.replace("toys", "own") + "class_sets: [[a, b, c]]",
    "learning.budget: 2 photos cannot": SHORT.replace("Teach.}", "Teach., budget: 2}"),
    "primary_outcome: There is no measure": SHORT + "primary_outcome: joy",
    "Only a likert or number": asking("type: text", "after_arm") + "\nprimary_outcome: q",
    "completion_link: A link starts": SHORT + "recruiting: {completion_link: 'javascript:x()'}",
    "decline_code: It is the": SHORT + "recruiting: {completion_code: A, decline_code: A}",
    "Move it to at_end": asking("type: learner", "before"),
    "meets only one learner": asking("type: learner") + "\ndesign: between",
    "options[1]: This names a learner or an arm": asking("type: learner, options: [Quiet]"),
    "at_end[2].id: 'q' is used twice": asking("type: text}, {id: q, text: B, type: text"),
    "expect: There is no option 'c'": asking("type: choice, options: [a, b], expect: c"),
    "expect: There is no point '6'": asking("type: likert, expect: 6"),
    "expect: '9' is not a number that": asking("type: number, max: 5, expect: 9"),
    "options: List at least two": asking("type: choice"),
    "options[2]: This goes on a button": asking(f"type: choice, options: [a, {'b' * 61}]"),
    "options[2]: Expected one value": asking("type: choice, options: [a, Other: say]"),
    "options: A likert question takes no": asking("type: likert, options: [a, b]"),
    "high: Give words for both ends": asking("type: likert, low: a"),
    "max: It is below min": asking("type: number, min: 2, max: 1"),
    "Did you mean likert?": asking("type: lickert, low: a"),
    "line 5: There is a tab here": SHORT.replace("  - {name: q", "\t- {name: q"),
    "line 2: This cannot be read": SHORT.replace("A short", "Study: a short"),
    "line 2: A text in quotes is not closed": SHORT.replace("A short", '"A short'),
    "line 1: Remove the lines that start with ```": f"```yaml\n{SHORT}```\n",
    "line 2: There is a no-break space": SHORT.replace("title: ", "title:\xa0"),
    "line 1: Expected lines of `key: value`": "",
    "is too large": "#" * (MAX_BYTES + 1),
    "cannot be read as YAML": "- " * 2000,
}


@pytest.mark.parametrize("expected", MISTAKES)
def test_a_mistake_gets_one_plain_message(read, expected):
    [message] = complaint(read, MISTAKES[expected]).splitlines()
    assert expected in message


def test_an_old_windows_encoding_is_refused_with_the_remedy(read):
    assert "UTF-8 as the encoding" in complaint(read, SHORT.replace("Thanks", "Olé"), "cp1252")


@given(
    st.integers(0, len(SHORT) + 80),
    st.integers(0, 30),
    st.text(" \n\t:-[]{},#&*!|>'\"\\~aU09é", max_size=6),
)
def test_a_damaged_file_is_refused_or_gives_a_valid_design(read, start, length, typed):
    text = asking("type: choice, options: [a, b], expect: a")
    with suppress(TuteeError):
        design = read(text[:start] + typed + text[start + length :])
        assert Design.parse_raw(design.json()) == design
