"""The Report tab."""

from tdtool.web.context import page, section_blueprint

blueprint = section_blueprint("federation")


@blueprint.get("/report")
def show() -> str:
    return page("section.html", tab="Report")
