from hypothesis import given
from hypothesis import strategies as st

from bot.channels.telegram.render import Part, keyboard, length, parts, split
from bot.messages import Button, Reply

YES_NO = (Button("y", "Yes"), Button("n", "No"))

texts = st.builds(
    lambda word, times: word * times,
    st.text("a🙂я ,\n", min_size=1, max_size=9).map("x{}".format),
    st.sampled_from([1, 30, 300, 1500]),
)
replies = st.builds(
    Reply,
    act=st.sampled_from(["say", "label_query"]),
    text=texts,
    photos=st.sampled_from([(), (1,), (2, 3)]),
    show=st.booleans(),
    buttons=st.sampled_from([(), YES_NO]),
)


def letters(pieces):
    return "".join("".join(pieces).split())


@given(st.lists(replies, max_size=5))
def test_parts_keep_to_the_limits_and_lose_nothing(said):
    made = parts(said)
    assert all(length(part.text) <= (1024 if part.show else 4096) for part in made)
    assert all(part.text.strip() or part.show for part in made)
    assert letters(part.text for part in made) == letters(reply.text for reply in said)
    assert [p.buttons for p in made if p.buttons] == [r.buttons for r in said if r.buttons]
    assert [p.photos for p in made if p.show] == [r.photos for r in said if r.show and r.photos]


def test_a_long_list_is_cut_between_names():
    names = [f"a name of thirty letters {n:05}" for n in range(300)]
    pieces = split("\n".join(names), 4096)
    assert len(pieces) == 3
    assert [line for piece in pieces for line in piece.split("\n")] == names


def test_an_emoji_counts_twice_and_is_never_halved():
    assert split("a" + "🙂" * 3, 4) == ["a🙂", "🙂🙂"]


def test_a_turn_is_one_message_whose_replies_go_to_its_question():
    said = [
        Reply("acknowledge", "Got it.", photos=(1,)),
        Reply("confirmation_query", "A mug?", photos=(2,), show=True, buttons=YES_NO),
    ]
    assert parts(said) == [Part("Got it.\n\nA mug?", (2,), True, (), YES_NO)]


def test_two_pictures_are_two_messages():
    said = [Reply("answer", "Here.", photos=(n,), show=True) for n in (1, 2)]
    assert [part.photos for part in parts(said)] == [(1,), (2,)]


def test_a_long_label_gets_a_row_of_its_own():
    rows = keyboard([*YES_NO, Button("r", "No, it's a blue cylinder")]).inline_keyboard
    assert [[key.callback_data for key in row] for row in rows] == [["y", "n"], ["r"]]
