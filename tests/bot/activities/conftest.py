import pytest

from tests.transcripts import Chat

# Active, but with no question worth asking unprompted, so that a transcript shows one thing.
QUIET = 1e9


@pytest.fixture
def chat(make_engine):
    return Chat(make_engine(threshold=QUIET))


@pytest.fixture
def passive(make_engine):
    return Chat(make_engine(policy="passive"))


@pytest.fixture
def taught(chat):
    """A chat that knows cubes and mibbles."""
    chat.send("this is a cube", ["cube1", "cube2", "cube3"])
    chat.send("this is a mibble", ["mibble1", "mibble2", "mibble3"])
    return chat
