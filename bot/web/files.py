"""A page's markup, scripts and styles: its own, over those that all pages share."""

from pathlib import Path

from jinja2 import Environment, FileSystemLoader
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import Route

_SHARED = Path(__file__).with_name("static")


def render(name: str, folder: Path) -> str:
    """Templates only share markup. No data goes into them."""
    templates = Environment(loader=FileSystemLoader([folder, _SHARED]), autoescape=True)
    return templates.get_template(name).render()


def route(path: str, folder: Path) -> Route:
    """Names are looked up in a list, so no path from a request reaches the disk."""
    found = [*_SHARED.iterdir(), *folder.iterdir()]
    served = {file.name: file for file in found if file.suffix in (".js", ".css", ".svg")}

    async def send(request: Request) -> Response:
        if (name := request.path_params["name"]) not in served:
            raise HTTPException(404)
        return FileResponse(served[name])

    return Route(path + "/{name}", send)
