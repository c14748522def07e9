import pytest

from tests.transcripts import Chat


@pytest.fixture
def chat(make_engine):
    """Active, but with no question worth asking unprompted."""
    return Chat(make_engine(threshold=1e9))


@pytest.fixture
def taught(chat):
    chat.send("this is a cube", ["cube1", "cube2", "cube3"])
    chat.send("this is a mibble", ["mibble1", "mibble2", "mibble3"])
    return chat
