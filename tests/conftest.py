import os
from contextlib import ExitStack, closing
from pathlib import Path

import pytest
from hypothesis import settings

from bot.config import load_config
from nlu.runtime import lasting
from tests.processes import Server

# Tests run side by side, and threads that spin while waiting for each other would starve them.
os.environ.setdefault("OMP_NUM_THREADS", "1")

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("quick")


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    with lasting():
        return (yield)


@pytest.fixture(scope="session")
def shared():
    """Other people's photos and sentences, which are kept beside the repository, not in it."""
    folder = Path(__file__).resolve().parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("needs the data sets in ../shared/data")
    return folder


@pytest.fixture(scope="session")
def models():
    """The light preset's encoder, and the real Rasa models. The first use trains them."""
    from bot.models import load_models

    return load_models(load_config(preset="light"))


@pytest.fixture
def make_engine(models, tmp_path):
    """Makes engines in this process. Those of one test share a data folder by default."""
    from bot.engine import Engine

    with ExitStack() as stack:

        def make(data=None, **settings):
            config = load_config(data or tmp_path / "data", preset="light", **settings)
            return stack.enter_context(closing(Engine(config, models)))

        yield make


@pytest.fixture(scope="session")
def serve(models, tmp_path_factory):
    """Starts `tutee serve` processes: `with serve(data=..., env={...}) as server`."""

    def start(*arguments, data=None, env=None):
        return Server(data or tmp_path_factory.mktemp("data"), arguments, env or {})

    return start
