"""What the API takes and gives, and its OpenAPI description. Docstrings here are published in it."""

from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import BaseModel, Field, TypeAdapter

from tdtool import __version__
from tdtool.actions.reviews import CheckStatus, Status
from tdtool.review.accuracy import DEFAULT_FORMULA, FORMULAS
from tdtool.review.game_review import Review
from tdtool.review.source import Source

PREFIX = "/api/v1"
MAX_PGN_CHARACTERS = 1_000_000


class Problem(BaseModel):
    code: str
    message: str = Field(description="A sentence fit to show to the user.")


class Failure(BaseModel):
    error: Problem


class Health(BaseModel):
    version: str
    engine: str | None = Field(description="The engine's name, or null when none is found.")


class ReviewRequest(BaseModel):
    pgn: str = Field(max_length=MAX_PGN_CHARACTERS, description="One finished game.")
    formula: str | None = Field(default=DEFAULT_FORMULA, max_length=40, description=" or ".join(FORMULAS))
    reanalyse: bool = Field(default=False, description="Ignore the PGN's own evaluations.")


@dataclass(frozen=True)
class Positions:
    """Those that have their final evaluation, and all that need one."""

    done: int
    total: int


@dataclass(frozen=True)
class ReviewAnswer(Source, Review):
    """A review as far as it has got."""

    id: str
    url: Annotated[str, Field(description="The path of the review's page.")]
    status: Annotated[Status, Field(description="Ask again while queued or running. A new POST retries a failed one.")]
    check: Annotated[CheckStatus, Field(description="Turning points may still come while it is pending.")]
    problem: Annotated[Problem | None, Field(description="Why it failed.")]
    progress: Positions


ANSWER = TypeAdapter(ReviewAnswer)


def openapi_document() -> dict[str, Any]:
    _, schemas = TypeAdapter.json_schemas(
        [(model, "validation", TypeAdapter(model)) for model in (Health, ReviewRequest, ReviewAnswer, Failure)],
        ref_template="#/components/schemas/{model}",
    )
    refused = {"403": _body("The Host is not tdtool's, or the Origin is another site.", Failure)}
    health = {
        "summary": "Whether tdtool and an engine are there",
        "responses": {"200": _body("tdtool is running.", Health), **refused},
    }
    request_review = {
        "summary": "Review a finished game",
        "requestBody": {"required": True, **_body("The game.", ReviewRequest)},
        "responses": {
            "200": _body("The finished review.", ReviewAnswer),
            "202": _body("What is known so far.", ReviewAnswer),
            **refused,
            "415": _body("The body is not JSON.", Failure),
            "422": _body("The game is unfinished or illegal, or the request is malformed.", Failure),
            "503": _body("The game needs an engine and there is none.", Failure),
        },
    }
    show_review = {
        "summary": "A review, as far as it has got",
        "parameters": [{"name": "id", "in": "path", "required": True, "schema": {"type": "string"}}],
        "responses": {
            "200": _body("The review; see its status.", ReviewAnswer),
            **refused,
            "404": _body("There is no such review.", Failure),
            "409": _body("It was made with another version of its formula.", Failure),
        },
    }
    describe = {"summary": "This document", "responses": {"200": {"description": "OpenAPI 3.1."}, **refused}}
    return {
        "openapi": "3.1.0",
        "info": {"title": "tdtool", "version": __version__},
        "paths": {
            f"{PREFIX}/health": {"get": health},
            f"{PREFIX}/reviews": {"post": request_review},
            f"{PREFIX}/reviews/{{id}}": {"get": show_review},
            f"{PREFIX}/openapi.json": {"get": describe},
        },
        "components": {"schemas": schemas["$defs"]},
    }


def _body(description: str, model: type) -> dict[str, Any]:
    schema = {"$ref": f"#/components/schemas/{model.__name__}"}
    return {"description": description, "content": {"application/json": {"schema": schema}}}
