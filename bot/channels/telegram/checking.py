"""Trying a token without polling, so that a running server is not disturbed."""

from telegram.error import InvalidToken, TelegramError

from bot.channels.telegram.api import Api
from bot.channels.telegram.redaction import redact
from bot.channels.telegram.timing import Timing
from bot.errors import TuteeError


def refusal(url: str | None) -> str:
    """A wrong address is refused just as a wrong token is."""
    advice = "Telegram refused TELEGRAM_BOT_TOKEN. Get the current token from @BotFather"
    if url:
        return f"{advice}, and check that TELEGRAM_API_URL is the server's root address."
    return f"{advice}."


async def whose_token(token: str, url: str | None) -> str:
    """The bot's username."""
    api = Api(token, url, Timing())
    try:
        return (await api.bot.get_me()).username or ""
    except InvalidToken:
        raise TuteeError(refusal(url)) from None
    except TelegramError as error:
        advice = "Check the network, and TELEGRAM_API_URL if it is set."
        raise TuteeError(f"No answer from Telegram ({redact(str(error))}). {advice}") from None
    finally:
        await api.close()
