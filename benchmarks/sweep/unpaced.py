"""`tutee` without its waits for Telegram's rate limits, which would be all that the sweep saw."""

from bot.channels.telegram import timing
from bot.cli import main

if __name__ == "__main__":
    timing.PER_CHAT_SECOND = timing.OVERALL_SECOND = 10_000
    main()
