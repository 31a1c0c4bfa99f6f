"""The pieces of the OpenAPI description that routes share."""

from typing import Annotated, Any

from flask_openapi.blueprint import APIBlueprint
from flask_openapi.models.media_type import MediaType
from pydantic import BaseModel, ConfigDict, Field

from lazarus.service.http.problems import MEDIA_TYPE

#: No NUL, which PostgreSQL cannot hold.
Text = Annotated[str, Field(pattern=r"^[^\x00]*$")]
Identifier = Annotated[str, Field(pattern=r"^[0-9A-Za-z_-]{1,64}$")]

_PROBLEM = {MEDIA_TYPE: {"schema": {"$ref": "#/components/schemas/Problem"}}}


class Strict(BaseModel):
    """A request in which a misspelt field is an error, never a silently different question."""

    model_config = ConfigDict(frozen=True, extra="forbid")


class RecordPath(BaseModel):
    id: Identifier = Field(description="The `id` of an answer, or of another request.")


class Paging(BaseModel):
    limit: int = Field(1000, ge=0, le=1_000_000)
    offset: int = Field(0, ge=0, le=1_000_000_000)


def blueprint(name: str, *, keyed: bool = True) -> APIBlueprint:
    return APIBlueprint(
        name,
        __name__,
        abp_tags=[{"name": name}],
        abp_security=[{"key": []}] if keyed else None,
        abp_responses={
            "422": {"description": "The request cannot be used as given.", "content": _PROBLEM},
            "default": {"description": "Any other problem.", "content": _PROBLEM},
        },
        operation_id_callback=lambda *, name, **_: name,
    )


def content(description: str, *media_types: str) -> dict[str, Any]:
    """A reply that is not JSON."""
    return {"description": description, "content": {kind: {} for kind in media_types}}


def also_replies_in(api: APIBlueprint, path: str, method: str, *media_types: str) -> None:
    """The library gives a reply one media type, and a route with a `format` has several."""
    reply = getattr(api.paths[path], method).responses["200"]
    reply.content |= {kind: MediaType() for kind in media_types}
