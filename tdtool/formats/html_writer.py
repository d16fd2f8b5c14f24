"""A section's reports as one web page for the public, which needs no other file."""

from dataclasses import replace

from jinja2 import Environment, FileSystemLoader

from tdtool.formats.assigned_ratings import with_assigned_marked
from tdtool.formats.direction import in_order
from tdtool.formats.rating_reports import ratings_report
from tdtool.formats.reports import play_reports, section_ratings
from tdtool.rating.systems import RatedSection
from tdtool.shipped import shipped_folder
from tdtool.tournament.model import Event, Section
from tdtool.tournament.play import without_drafts
from tdtool.tournament.publishing import without_private_details


def write_html(event: Event, section: Section, posted: RatedSection | None = None) -> bytes:
    event = without_drafts(event)
    public = without_private_details(event)
    # Ratings depend on dates of birth, so they are worked out before those go.
    rated = [_for_the_public(each, public) for each in section_ratings(event, event.section(section.id), posted)]
    shown, in_season = public.section(section.id), rated[-1] if posted else next(iter(rated), None)
    played = (with_assigned_marked(each, public) for each in play_reports(public, shown, in_season, public=True))
    reports = [*played, *map(ratings_report, rated)]
    templates = Environment(
        loader=FileSystemLoader(shipped_folder("templates")), autoescape=True, trim_blocks=True, lstrip_blocks=True
    )
    page = templates.get_template("export.html").render(event=public, section=shown, reports=reports)
    return in_order(page).encode()


def _for_the_public(rated: RatedSection, public: Event) -> RatedSection:
    """Its warnings are for the director, and can name players in full."""
    people = public.people_by_entry()
    return replace(rated, players=[replace(each, person=people[each.entry.id]) for each in rated.players], warnings=[])
