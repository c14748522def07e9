import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.errors import TuteeError
from bot.policy_lab.columns import read_columns

TEXTS = ["hello there", "good morning, café", "hi", 'say "bye" now', "see you", "so long then"]
LABELS = ["say hello"] * 3 + ["say goodbye"] * 3


def table(*columns, head=None, delimiter=","):
    file = io.StringIO()
    csv.writer(file, delimiter=delimiter).writerows(
        [*[head] * bool(head), *zip(*columns, strict=True)]
    )
    return file.getvalue()


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("tables") / "data.csv"

    def read(content, *columns):
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return [column.cells for column in read_columns(path, *columns)]

    return read


PLAIN = table(TEXTS, LABELS, head=["text", "label"])


@pytest.mark.parametrize(
    "content",
    [
        PLAIN,
        PLAIN.encode("utf-16"),
        PLAIN.replace("é", "e\u0301"),
        PLAIN.encode("utf-8-sig"),
        "My messages,\n\n" + PLAIN + ",\n",
        "sep=;\n" + table(TEXTS, LABELS, head=["Text", "Intent"], delimiter=";"),
        table(TEXTS, LABELS),
        table(LABELS, TEXTS, delimiter="\t"),
        table(LABELS, TEXTS, head=["Absicht", "Satz"], delimiter=";"),
        table(range(6), "ababab", TEXTS, LABELS, head=["", "domain", "review", "sentiment"]),
    ],
)
def test_tables_as_people_save_them(read, content):
    assert read(content) == [TEXTS, LABELS]


@given(
    st.lists(st.text("ab,;\"' \n=é", max_size=8), min_size=4, max_size=9), st.sampled_from(",;\t")
)
def test_each_text_keeps_its_label_whatever_it_holds(read, endings, delimiter):
    texts = [f"row {at} {ending}" for at, ending in enumerate(endings)]
    labels = [str(at % 3 or "") for at in range(len(texts))]
    found = read(table(texts, labels, head=["text", "label"], delimiter=delimiter))
    assert found == [[" ".join(text.split()) for text in texts], labels]


def test_a_doubtful_column_is_asked_for_and_can_be_given(read):
    content = table(TEXTS, "ababab", LABELS, head=["text", "category", "intent"])
    with pytest.raises(TuteeError, match=r"--label-column with one of: category .*, intent"):
        read(content)
    assert read(content, None, "Intent") == read(content, "1", "3") == [TEXTS, LABELS]
    content = table(TEXTS, TEXTS[::-1], LABELS, head=["before", "after", "label"])
    with pytest.raises(TuteeError, match=r"--text-column with one of: before .*, after"):
        read(content)
    assert read(content, "before") == [TEXTS, LABELS]


@pytest.mark.parametrize(
    ("content", "columns", "message"),
    [
        ("", (), "not a table"),
        ("text\nhello\nbye\n", (), "not a table"),
        ("text,label\n", (), "no rows"),
        ("text,label\nhello,\nbye,\n", (), "needs a column of texts and a column of labels"),
        ("id,text,label\n1,hi you,\n2,bye now,\n", (), "no column of labels"),
        (b"PK\x03\x04\0\0\xff\xfe\0", (), "is not text"),
        (PLAIN + "yes, please,agree\n", (), "yes, please, agree.* more than 2 cells"),
        (PLAIN + '"so" he said,agree\n', (), "stray quotation mark at or before line 8"),
        (PLAIN, ("words",), "no column “words”. It has: text"),
        (PLAIN, ("1", "text"), "different columns"),
    ],
)
def test_a_bad_table_is_explained(read, content, columns, message):
    with pytest.raises(TuteeError, match=message):
        read(content, *columns)
