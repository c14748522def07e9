"""The routes of the overview and of a chat's knowledge."""

from starlette.routing import Route

from bot.admin.insight.knowledge import KnowledgePages
from bot.admin.insight.overview import overview
from bot.admin.pages import Console


def routes(console: Console) -> list[Route]:
    known, path = KnowledgePages(console), "/chats/{chat}/knowledge"
    return [
        console.route("/overview", overview),
        console.route(path, known.concepts),
        console.route(path + "/concepts/{concept}", known.concept),
        console.route(path + "/confusions", known.confusions),
        console.route(path + "/corrected", known.corrected),
        console.route(path + "/unnamed", known.unnamed),
    ]
