"""The Prizes tab."""

from tdtool.web.context import page, section_blueprint

blueprint = section_blueprint("prizes")


@blueprint.get("/prizes")
def show() -> str:
    return page("section.html", tab="Prizes")
