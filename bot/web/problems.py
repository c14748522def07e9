"""Saying why a request got no answer: a page for a browser, and a sentence for a script."""

from collections.abc import Mapping
from functools import cache

from jinja2 import Template
from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response

from bot.web import files

NO_PAGE = "There is no page at this address. Check that all of the link was copied."
FAILED = (
    "Something went wrong in Tutee. Try again. If it keeps happening, whoever runs Tutee will"
    " find the cause in its log."
)
# In place of Starlette's own words, which only name the status.
_PLAINER = {
    "Not Found": NO_PAGE,
    "Method Not Allowed": "This address only takes what a page sends. Go back to that page.",
}


def explained(error: Exception) -> HTTPException:
    """Any error, in words that its visitor may read."""
    if not isinstance(error, HTTPException):
        return HTTPException(500, FAILED)
    return HTTPException(error.status_code, _PLAINER.get(error.detail, error.detail), error.headers)


def title(status: int) -> str:
    return {403: "Not allowed", 404: "Not found"}.get(status, "That did not work")


def wants_page(headers: Headers) -> bool:
    return "text/html" in headers.get("accept", "")


def answer(
    asked: Headers, status: int, text: str, headers: Mapping[str, str] | None = None
) -> Response:
    """The page holds its own styles, as its visitor may be refused every other file."""
    if not wants_page(asked):
        return PlainTextResponse(text, status, headers)
    return HTMLResponse(_page().render(title=title(status), text=text), status, headers)


async def _handle(request: Request, error: Exception) -> Response:
    refusal = explained(error)
    return answer(request.headers, refusal.status_code, refusal.detail, refusal.headers)


#: For an application's `exception_handlers`. The server still logs a fault's traceback.
HANDLERS = {HTTPException: _handle, Exception: _handle}


@cache
def _page() -> Template:
    return files.templates().get_template("problem.html")
