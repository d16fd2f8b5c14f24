"""The Print tab."""

from tdtool.web.context import page, section_blueprint

blueprint = section_blueprint("prints")


@blueprint.get("/print")
def show() -> str:
    return page("section.html", tab="Print")
