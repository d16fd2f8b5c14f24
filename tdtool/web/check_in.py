"""The Check-in tab."""

from tdtool.web.context import page, section_blueprint

blueprint = section_blueprint("check_in")


@blueprint.get("/check-in")
def show() -> str:
    return page("section.html", tab="Check-in")
