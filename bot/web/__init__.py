"""The browser chat: static pages, and a small API that only the link's holder can use."""

from bot.web.app import create_app, create_public_app, link

__all__ = ["create_app", "create_public_app", "link"]
