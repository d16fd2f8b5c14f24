"""The Overview tab."""

from tdtool.web.context import page, section_blueprint

blueprint = section_blueprint("overview")


@blueprint.get("/overview")
def show() -> str:
    return page("section.html", tab="Overview")
