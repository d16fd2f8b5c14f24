"""The Hall tab."""

from tdtool.web.context import page, section_blueprint

blueprint = section_blueprint("hall_switch")


@blueprint.get("/hall")
def show() -> str:
    return page("section.html", tab="Hall")
