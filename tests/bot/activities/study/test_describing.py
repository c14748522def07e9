import re
from contextlib import closing
from pathlib import Path

import pytest

import bot
from bot.activities.study.describing import SOURCES, describe, stored
from bot.activities.study.fixed_texts import texts_in
from bot.activities.study.reading import TEMPLATE, read_design
from bot.config import load_config
from bot.store import personal
from bot.store.database import Store

# What is frozen with a study, or belongs to the operator. Any other table has to be described.
OF_NO_PARTICIPANT = {
    *("annotation_sets", "study_owners", "fixed_replies", "cards", "reminders"),
    # A participant's sentences never train.
    *("donations", "training_examples", "model_versions", "trained_on"),
    *personal.DERIVED,  # Only an index of what is described.
    *("studies", "study_photos", "study_vectors", "language_models", "gallery_vectors"),
    *("study_policies", "settings", "invites", "sqlite_sequence", "_sqlite_migrations"),
}


def test_every_stored_column_is_described(tmp_path):
    with closing(Store(tmp_path / "tutee.db")) as store:
        tables = {table.name: sorted(table.columns_dict) for table in store.db.tables}
    described = {name: sorted([*t["columns"], *t["references"]]) for name, t in stored().items()}
    assert described == {name: tables[name] for name in tables.keys() - OF_NO_PARTICIPANT}
    references = {column for table in stored().values() for column in table["references"]}
    assert all(re.fullmatch(r"id|\w+_id|offer", column) for column in references)


def test_the_description_has_the_designs_texts_in_order_and_then_tutees_own(tmp_path):
    design = read_design(TEMPLATE)
    text = describe(load_config(tmp_path), design)
    in_order = [
        *design.consent.text.split("\n\n"),
        design.recruiting.decline_code,
        *design.instructions.split("\n\n"),
        *(question.text for question in design.questions("before")),
        *design.learning.instructions.split("\n\n"),
        *design.testing.instructions.split("\n\n"),
        *(question.text for question in design.questions("after_arm")),
        *(question.text for question in design.questions("at_end")),
        "One of: Learner A / Learner B / Both / Neither",
        design.debriefing,
        design.recruiting.completion_code,
        "`outside_id`: The recruiting site's id",
        "This link lacks your participant id.",
        "Finish teaching",
        "Got it, that's {thing}.",
    ]
    for expected in in_order:
        assert expected in text
        text = text.partition(expected)[2]


@pytest.mark.parametrize("pattern", [pattern for group in SOURCES.values() for pattern in group])
def test_each_source_of_texts_is_still_there(pattern):
    assert any(texts_in(file) for file in Path(bot.__file__).parent.glob(pattern))


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.py", '"""Not this one."""\nEND = "Bye now."\nf("key", f"Hello {who.name}. {END}")'),
        (
            "a.js",
            '// "Not this."\nf("key", "Enter", `Hello ${f(name)}. ` + `Bye now.`, "Bye now.")',
        ),
        ("a.html", '{% block a %}<p class="key" title="Bye now.">Hello {name}.\n Bye now.</p>'),
    ],
)
def test_texts_are_told_from_code(tmp_path, name, source):
    (tmp_path / name).write_text(source)
    assert set(texts_in(tmp_path / name)) == {"Hello {name}. Bye now.", "Bye now."}
