import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nlu.annotation import MAX_BYTES, AmbiguousColumn, UnreadableFile, read_sentences

BOTH = ["hello, how are you", "where is it"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_encodings(encoding):
    data = "text\r\nwhere is the café\r\nit’s a naïve question\r\n".encode(encoding)
    assert read_sentences(data, "a.csv") == ["where is the café", "it’s a naïve question"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", "hello, how are you\n\n where is it"),
        ("a.csv", "hello, how are you\rwhere is it\r"),
        ("a.csv", '"hello, how are you"\nwhere is it\n'),
        ("a.csv", "Text\nhello, how are you\nwhere is it\n"),
        ("a.csv", 'id,text,intent\n1,"hello,\nhow are you",greet\n,,\n\n2,where is it,ask\n'),
        ("a.CSV", "My export;\n\nLabel;User message\ngreet;hello, how are you\nask;where is it\n"),
        ("a.csv", "sep=;\nNr;Frage\n1;hello, how are you\n2;where is it\n"),
        ("a.csv", '"hello, how are you",question\nwhere is it,question\n'),
        ("a.txt", "text\tintent\nhello, how are you\tgreet\nwhere is it\task\n"),
        ("a.txt", 'text,intent\n"hello, how are you",greet\nwhere is it,ask\n'),
        ("a.tsv", "```tsv\ngreet\thello, how are you\nask\twhere is it\n```\n"),
    ],
)
def test_layouts(name, text):
    assert read_sentences(text.encode(), name) == BOTH


def test_a_text_file_is_taken_line_by_line():
    lines = ["yes, please", '"no", she said', "Desi 👩‍💻, hi", "a question, then", "text me, ok"]
    assert read_sentences("\n".join(lines).encode(), "a.txt") == lines


def test_rows_with_no_label_yet_are_not_taken_for_a_title():
    data = b"where is it,\nhi there,greet\nsee you,\n"
    assert read_sentences(data, "a.csv") == ["where is it", "hi there", "see you"]


@pytest.mark.parametrize(
    ("data", "read"),
    [
        (
            b"id,asked,replied\n1,who is it,it is me\n",
            {"asked": "who is it", "replied": "it is me"},
        ),
        (b"yes, that is it\n", {"1": "yes", "2": "that is it", "whole lines": "yes, that is it"}),
    ],
)
def test_an_ambiguous_table_offers_its_columns(data, read):
    with pytest.raises(AmbiguousColumn) as raised:
        read_sentences(data, "a.csv")
    assert dict(zip(raised.value.choices, raised.value.samples, strict=True)) == read
    assert {choice: read_sentences(data, "a.csv", choice)[0] for choice in read} == read


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "no sentences"),
        (b"text,intent\n", "no sentences"),
        (b"PK\3\4\0\0\xff\xfe\0", "not text"),
        (b'text,intent\n"open,a\nmore,b\n', "stray quotation mark"),
        (b"text,intent\nwell, hello,greet\n", "more than 2 cells"),
        (b"word " * 1000, "over 4,096 characters"),
        (b"hi\n" * 50_001, "over 50,000 sentences"),
        (b"a" * (MAX_BYTES + 1), "over 20 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals_name_the_cause(data, message):
    with pytest.raises(UnreadableFile, match=message):
        read_sentences(data, "a.csv")


@given(st.lists(st.text("ab ,;\"'\n\té👍", min_size=1), min_size=1), st.sampled_from(",;\t"))
def test_what_a_spreadsheet_saves_is_read_back(cells, delimiter):
    file, cells = io.StringIO(), ["a first one", *cells]
    csv.writer(file, delimiter=delimiter).writerows([("id", "text"), *enumerate(cells)])
    expected = [" ".join(cell.split()) for cell in cells if cell.strip()]
    assert read_sentences(file.getvalue().encode("utf-8-sig"), "a.csv") == expected


@given(
    st.binary()
    | st.lists(st.sampled_from([*b'a1,;"\n\t '.decode(), "text"])).map("".join).map(str.encode),
    st.sampled_from(["a.csv", "a.tsv", "a.txt"]),
    st.sampled_from([None, "1", "text"]),
)
def test_any_bytes_give_sentences_or_a_refusal(data, name, column):
    try:
        assert all(read_sentences(data, name, column))
    except UnreadableFile as error:
        assert name in str(error)
