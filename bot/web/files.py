"""A page's markup, scripts and styles: its own, over those that all pages share."""

from pathlib import Path
from typing import Any

from jinja2 import BaseLoader, ChoiceLoader, Environment, FileSystemLoader
from markupsafe import Markup
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import Route

_SHARED = Path(__file__).with_name("static")
#: For pages that can link to no stylesheet.
THEME = Markup((_SHARED / "theme.css").read_text("utf-8"))


def templates(*own: BaseLoader, **options: Any) -> Environment:
    """Those of `own`, which can extend the shared ones."""
    loader = ChoiceLoader([*own, FileSystemLoader(_SHARED.with_name("templates"))])
    found = Environment(
        loader=loader, autoescape=True, trim_blocks=True, lstrip_blocks=True, **options
    )
    found.globals["theme"] = THEME
    return found


def render(name: str, folder: Path) -> str:
    """Templates only share markup. No data goes into them."""
    return templates(FileSystemLoader(folder)).get_template(name).render()


def route(path: str, folder: Path) -> Route:
    """Names are looked up in a list, so no path from a request reaches the disk."""
    found = [*_SHARED.iterdir(), *folder.iterdir()]
    served = {file.name: file for file in found if file.suffix in (".js", ".css", ".svg")}

    async def send(request: Request) -> Response:
        if (name := request.path_params["name"]) not in served:
            raise HTTPException(404)
        return FileResponse(served[name])

    return Route(path + "/{name}", send)
