"""Telegram: updates pass through the inbox to the engine, and replies leave from the outbox."""

from bot.channels.telegram.channel import TelegramChannel
from bot.channels.telegram.redaction import redact
from bot.channels.telegram.timing import Timing

__all__ = ["TelegramChannel", "Timing", "redact"]
