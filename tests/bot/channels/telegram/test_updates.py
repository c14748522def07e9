import json

from hypothesis import given
from hypothesis import strategies as st

from bot.channels.telegram.updates import UNKNOWN_KIND, Event, Me, read

ME = Me(1, "tutee_bot", {"help"})
MESSAGE = {"message_id": 5, "chat": {"id": -9, "type": "supergroup"}, "from": {"id": 3}}

anything = st.recursive(
    st.none() | st.integers() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.just("id"), inner),
    max_leaves=4,
)
fields = st.sampled_from(
    ["chat", "from", "text", "caption", "photo", "document", "reply_to_message", "sender_chat"]
)


def event(**fields):
    return read({"update_id": 1, "message": MESSAGE | fields}, ME)


@given(st.dictionaries(fields, anything, max_size=3))
def test_no_update_raises(changes):
    assert isinstance(event(**{"text": "/help"} | changes), Event | None)


def test_our_name_is_taken_out_of_commands_and_mentions():
    assert event(text="/start@Tutee_Bot code").text == "/start code"
    assert event(text="@tutee_bot, what is this?").text == "what is this?"
    assert event(text="this is a mug @tutee_bot").text == "this is a mug"


def test_a_command_for_another_bot_is_not_ours_even_in_a_reply_to_us():
    ours = {"message_id": 4, "from": {"id": ME.id}}
    assert event(text="yes", reply_to_message=ours).reply_to == 4
    assert event(text="/help@other_bot", reply_to_message=ours) is None


def test_an_anonymous_admin_is_not_the_shared_stand_in():
    assert event(text="/help", sender_chat={"id": -9}).person == -9


def test_a_service_message_needs_no_turn():
    assert event(chat={"id": 3, "type": "private"}, pinned_message={}) is None


def test_a_kind_of_message_that_is_new_gets_a_turn_if_it_is_for_us():
    assert event(chat={"id": 3, "type": "private"}, hologram={}).unsupported == UNKNOWN_KIND
    assert event(hologram={}) is None


def test_no_service_message_in_the_manual_is_taken_for_a_new_kind(shared):
    manual = json.loads((shared / "telegram" / "bot-api.json").read_bytes())
    fields = manual["types"]["Message"]["fields"]
    service = [
        field["name"] for field in fields if "service message" in field["description"].lower()
    ]
    assert len(service) > 30
    for name in service:
        assert event(chat={"id": 3, "type": "private"}, **{name: {}}) is None, name
