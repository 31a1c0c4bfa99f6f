"""The web page and the API's docs. Every file that they load is served from here."""

from importlib.resources import files
from pathlib import Path

from flask import Blueprint, Response, send_from_directory

pages = Blueprint("site", __name__)

_WEB = Path(__file__).parents[2] / "web"
_SWAGGER = str(files("flask_openapi_swagger") / "templates" / "swagger")
#: Python takes these from the system, and some Windows registries give the wrong ones.
_TYPES = {".js": "text/javascript", ".css": "text/css"}


@pages.get("/")
def home() -> Response:
    return asset("index.html")


@pages.get("/docs")
def docs() -> Response:
    return asset("docs.html")


@pages.get("/static/<path:name>")
def asset(name: str) -> Response:
    return send_from_directory(_WEB, name, mimetype=_TYPES.get(Path(name).suffix))


@pages.get("/docs/<path:name>")
def docs_asset(name: str) -> Response:
    return send_from_directory(_SWAGGER, name, mimetype=_TYPES.get(Path(name).suffix))
