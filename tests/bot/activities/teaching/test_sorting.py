import re

import pytest

TOYS = ["cube", "cylinder", "mibble"]
PILE = [f"{toy}{seed}" for seed in range(1, 7) for toy in TOYS]


def on_sheet(chat):
    name_of = {photo: name for name, photo in chat.ids.items()}
    return [name_of[photo] for photo in chat.replies[-1].photos]


def test_a_pile_is_named_a_sheet_at_a_time(chat):
    chat.send(photos=PILE)
    sheets = 0
    while (sheet := chat.replies[-1]).act.endswith("_query"):
        [toy] = {name[:-1] for name in on_sheet(chat)}
        assert sheet.show
        assert len(sheet.photos) == 1 or sheet.numbers == tuple(range(1, len(sheet.photos) + 1))
        chat.send(f"these are {toy}s")
        sheets += 1
    assert sheets <= len(TOYS) + 2
    assert "whole pile" in chat.replies[-1].text
    assert chat.labels() == {f"{toy}s": {f"{toy}{n}" for n in range(1, 7)} for toy in TOYS}


def test_undo_brings_the_sheet_back_and_the_sorting_goes_on(chat):
    chat.send(photos=PILE)
    sheet = on_sheet(chat)
    chat.play("> these are ferns\n> undo")
    assert on_sheet(chat) == sheet
    chat.send("these are mosses, except 2")
    assert chat.labels() == {"mosses": set(sheet) - {sheet[1]}}
    assert chat.replies[-1].act.endswith("_query")


def test_an_exception_is_left_out_and_kept_as_a_counter_example(chat):
    chat.send(photos=PILE)
    sheet = on_sheet(chat)
    chat.send("these are ferns, except 4")
    assert chat.labels() == {"ferns": set(sheet) - {sheet[3]}}
    assert chat.labels(False) == {"ferns": {sheet[3]}}
    assert chat.replies[-1].act.endswith("_query")


def test_known_things_are_confirmed_together(taught):
    taught.send(photos=[f"mibble{seed}" for seed in range(4, 12)])
    assert (taught.replies[0].act, taught.replies[0].concept) == ("confirmation_query", "mibble")
    sheet = on_sheet(taught)
    taught.play("""
        > no
        < say "Which one"
        > yes, except 2 and 5
    """)
    assert taught.labels(False) == {"mibble": {sheet[1], sheet[4]}}
    assert len(taught.labels()["mibble"]) == 1 + len(sheet)


def test_albums_that_follow_each_other_are_one_pile(chat):
    chat.send(photos=PILE[:10])
    chat.send(photos=PILE[10:])
    assert "of 18 photos" in chat.replies[0].text


def test_a_group_can_be_skipped_and_sorting_stopped_and_resumed(chat):
    chat.send(photos=PILE)
    skipped = on_sheet(chat)
    chat.send("no idea")
    assert set(on_sheet(chat)).isdisjoint(skipped)
    assert len(chat.send("stop").replies) == 1
    chat.send("sort my photos")
    assert "of 18 photos" in chat.replies[0].text


@pytest.mark.parametrize("odd", ["12", "3, 10, 11 and 12", "2 and 4 and 6 and 9 and 10 and 11"])
def test_a_long_list_of_exceptions(passive, odd):
    photos = [f"cube{seed}" for seed in range(1, 13)]
    passive.send(f"these are wugs, except {odd}", photos)
    left_out = {f"cube{number}" for number in re.findall(r"\d+", odd)}
    assert passive.labels() == {"wugs": set(photos) - left_out}
