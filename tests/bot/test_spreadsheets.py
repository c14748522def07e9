import csv
import io

from hypothesis import given
from hypothesis import strategies as st

from bot import spreadsheets


def through(*cells):
    file = io.StringIO(newline="")
    spreadsheets.write_rows(file, [cells])
    [row] = csv.reader(io.StringIO(file.getvalue(), newline=""))
    return row


def test_numbers_stay_numbers_and_text_stays_text():
    assert through(-3, "-3", True, None, 'a,"b"\nc') == ["-3", "'-3", "1", "", 'a,"b"\nc']


@given(st.text("=+-@ \t\r\n\0a,\"'"))
def test_no_text_becomes_a_formula_or_another_cell(text):
    cell, last = through(text, "last")
    assert last == "last" and not cell.lstrip().startswith(("=", "+", "-", "@"))
