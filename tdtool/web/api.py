"""The JSON API under /api/v1."""

from pathlib import Path
from typing import Any

from flask import Blueprint, Flask, abort, current_app, request
from flask.typing import ResponseReturnValue
from pydantic import ValidationError

from tdtool import __version__
from tdtool.actions.engine import find_engine
from tdtool.actions.reviews import Progress, Reviewer
from tdtool.errors import BadInput, EngineTrouble
from tdtool.review.accuracy import DEFAULT_FORMULA
from tdtool.web import review_page
from tdtool.web.api_models import PREFIX, Health, Problem, ReviewAnswer, ReviewRequest, openapi_document

blueprint = Blueprint("api", __name__, url_prefix=PREFIX)


def install(app: Flask, data_folder: Path) -> None:
    """Open the reviews in `data_folder` and add the API and the review page to the app."""
    reviewer = app.extensions["reviewer"] = Reviewer(data_folder)
    reviewer.resume()
    app.register_blueprint(blueprint)
    app.register_blueprint(review_page.blueprint)


@blueprint.get("/health")
def health() -> ResponseReturnValue:
    try:
        engine = find_engine(_reviewer().data_folder).name
    except EngineTrouble:
        engine = None
    return Health(version=__version__, engine=engine).model_dump()


@blueprint.post("/reviews")
def request_review() -> ResponseReturnValue:
    # A browser lets no page of another site send this type without asking first.
    if not request.is_json:
        abort(415, "Send the request as JSON, with “Content-Type: application/json”.")
    try:
        asked = ReviewRequest.model_validate_json(request.get_data())
    except ValidationError as error:
        fault = error.errors()[0]
        where = ".".join(map(str, fault["loc"])) or "The request"
        raise BadInput(f'{where}: {fault["msg"]}. Send {{"pgn": "1. e4 e5 … 1-0"}}.') from error
    progress = _reviewer().request(asked.pgn, DEFAULT_FORMULA if asked.formula is None else asked.formula)
    return _answer(progress), 200 if progress.status == "done" else 202


@blueprint.get("/reviews/<review_id>")
def show_review(review_id: str) -> ResponseReturnValue:
    return _answer(_reviewer().progress(review_id))


@blueprint.get("/openapi.json")
def describe() -> ResponseReturnValue:
    return openapi_document()


def _reviewer() -> Reviewer:
    reviewer: Reviewer = current_app.extensions["reviewer"]
    return reviewer


def _answer(progress: Progress) -> dict[str, Any]:
    problem = progress.problem
    return ReviewAnswer(
        id=progress.id,
        status=progress.status,
        problem=Problem(code=problem.code, message=str(problem)) if problem else None,
        engine=progress.engine,
        depth=progress.depth,
        **vars(progress.review),
    ).model_dump()
