"""What a chat has been taught, and how the bot is doing overall."""
