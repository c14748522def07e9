import asyncio
from contextlib import nullcontext

from PIL import Image

from bot.channels.terminal import Console


def test_what_a_newcomer_types(make_engine, tmp_path):
    photo = tmp_path / "my mug.JPG"
    Image.new("RGB", (64, 64), "red").save(photo, "JPEG")
    console = Console(make_engine(policy="passive"), "a", nullcontext)
    for typed, wanted in (
        (f"'{photo}' this is a mug", "a mug"),  # Dropped on the terminal.
        ("/list", "mug: 1 photo"),
        ("/help", "/photo FILE"),
        ("/quit", "Ctrl-D"),
    ):
        assert wanted in asyncio.run(console.answer(typed))
