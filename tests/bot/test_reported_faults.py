"""Faults that people have reported of Rasa bots and of teach-by-example classifiers."""

import asyncio
import io

import pytest
from PIL import Image, ImageChops

from bot.messages import Attachment, Incoming
from tests.transcripts import Chat, picture


@pytest.fixture
def chat(make_engine):
    return Chat(make_engine())


def send_image(chat, text, image, format="PNG"):
    file = io.BytesIO()
    image.save(file, format)
    message = Incoming(chat.address, text, (Attachment.of(file.getvalue()),))
    return asyncio.run(chat.engine.handle(message)).replies[0]


@pytest.mark.parametrize("text", ["/nonsense", "/ hello", "/confirmation", '/description{"a": 1}'])
def test_only_published_commands_act(chat, text):
    chat.play(f"""
        > [mibble1 mibble2] a mibble
        > [mibble3]
        > {text}
        < say "don't have that command"
        < confirmation_query mibble
        = mibble: mibble1 mibble2
    """)


def test_a_caption_can_be_corrected_without_a_second_example(chat):
    chat.play("""
        > [cube1] a cat
        > ^cube1 a dog
        = dog: cube1
        > hello
        < say
    """)


@pytest.mark.parametrize("text", ["qwzx", "the train to Leeds was late again", "ok"])
def test_nonsense_does_not_confirm_a_deletion(chat, text):
    chat.play(f"""
        > [cube1] a cube
        > forget the cube
        > {text}
        < say
        < say "Forget “cube”"
        = cube: cube1
    """)


def test_stop_and_no_leave_the_question(chat):
    chat.play("""
        > [cube1]
        > stop
        > no
        > [cone1]
        > no
        =
    """)


@pytest.mark.parametrize("taught", [["cube"], ["cube", "cone"]])
def test_what_was_never_taught_is_not_named(chat, taught):
    for toy in taught:
        chat.send(f"a {toy}", [f"{toy}1"])
    chat.play("""
        > [snerl1] what is this?
        < answer nothing "I'll learn it"
    """)


@pytest.mark.parametrize("mode", ["L", "RGBA", "P", "CMYK", "1"])
@pytest.mark.parametrize("side", [1, 200])
def test_no_kind_of_image_crashes(chat, mode, side):
    image = Image.open(io.BytesIO(picture("cube1"))).resize((side, side)).convert(mode)
    reply = send_image(chat, "a cube", image, "JPEG" if mode == "CMYK" else "PNG")
    assert reply.act == "acknowledge" or (side == 1 and "small" in reply.text)


def test_names_and_answers_survive_forgetting_and_a_restart(chat, make_engine):
    chat.play("""
        > [cube1 cube4] a cube
        > [mibble1 mibble2] this is a 7
        > [cone1 cone2] a cone
        > /forget cube
        > yes
    """)

    def answers():
        replies = chat.send("what are these?", ["mibble3", "cone3"]).replies
        return [(reply.concept, reply.details) for reply in replies]

    before = answers()
    chat.engine = make_engine()
    assert answers() == before
    assert [name for name, _ in before] == ["7", "cone"]


def test_a_change_of_light_does_not_give_a_confident_wrong_name(chat):
    def lit(name, dark):
        image = Image.open(io.BytesIO(picture(name)))
        shade = Image.new("RGB", image.size, (70, 70, 70))
        return ImageChops.multiply(image, shade) if dark else ImageChops.screen(image, shade)

    for seed in (1, 2, 3):
        send_image(chat, "a cube", lit(f"cube{seed}", dark=True))
        send_image(chat, "a cone", lit(f"cone{seed}", dark=False))
    assert send_image(chat, "what is this?", lit("cube4", dark=False)).concept in ("cube", None)
