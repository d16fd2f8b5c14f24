"""The JSON API under /api/v1."""

from pathlib import Path

from flask import Blueprint, Flask

blueprint = Blueprint("api", __name__, url_prefix="/api/v1")


def install(app: Flask, data_folder: Path) -> None:
    """Open the reviews in `data_folder` and add the API and the review page to the app."""
    app.register_blueprint(blueprint)
