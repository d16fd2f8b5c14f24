"""What the API takes and gives, and its OpenAPI description. Docstrings here are published in it."""

from typing import Any

from pydantic import BaseModel, Field
from pydantic.json_schema import models_json_schema

from tdtool import __version__
from tdtool.actions.reviews import Status
from tdtool.review.accuracy import DEFAULT_FORMULA
from tdtool.review.game_review import MoveReview, PlayerReview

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
    formula: str | None = Field(default=DEFAULT_FORMULA, max_length=40)


class ReviewAnswer(BaseModel):
    """A review as far as it has got."""

    id: str
    status: Status = Field(description="Ask again while it is queued or running. A new POST retries a failed one.")
    problem: Problem | None = Field(description="Why it failed.")
    engine: str | None = Field(description="Null when the PGN's own evaluations were enough.")
    depth: int | None
    white: PlayerReview
    black: PlayerReview
    result: str
    formula: str
    formula_version: int
    start_win_percent: float | None
    moves: list[MoveReview]


def openapi_document() -> dict[str, Any]:
    _, schemas = models_json_schema(
        [(model, "validation") for model in (Health, ReviewRequest, ReviewAnswer, Failure)],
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


def _body(description: str, model: type[BaseModel]) -> dict[str, Any]:
    schema = {"$ref": f"#/components/schemas/{model.__name__}"}
    return {"description": description, "content": {"application/json": {"schema": schema}}}
