"""The page that hands out the browser extension and says how to install it."""

import io
import zipfile

from flask import Blueprint, Response, render_template, request, send_file

from tdtool.shipped import shipped_folder

blueprint = Blueprint("extension", __name__, url_prefix="/review/extension")


@blueprint.get("")
def show() -> str:
    return render_template("extension.html", folder=shipped_folder("extension"), port=request.environ["SERVER_PORT"])


@blueprint.get("/download")
def download() -> Response:
    """The manifest is at the archive's top, where Firefox and the browsers' stores look for it."""
    folder, data = shipped_folder("extension"), io.BytesIO()
    # Some installers date every file 1970, which a zip cannot hold.
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for path in sorted(folder.rglob("*.*")):
            archive.write(path, path.relative_to(folder))
    data.seek(0)
    return send_file(data, "application/zip", as_attachment=True, download_name="tdtool-extension.zip")
