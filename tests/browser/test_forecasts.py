from playwright.sync_api import expect

from tdtool.tournament.notation import chance_text
from tests.matches import brute_force


def test_a_match_is_worked_out_as_it_is_typed_and_then_kept_with_a_market(markets, page):
    page.goto("/review/forecasts")
    page.get_by_label("First player (White").fill("Ann Ash")
    page.get_by_label("Second player", exact=True).fill("Bob Elm")
    page.get_by_label("Games", exact=True).fill("4")
    page.get_by_label("If it ends level").select_option("second")
    page.get_by_label("results so far").fill("1 = = 0 0")
    expect(page.get_by_role("alert")).to_contain_text("5 results")
    page.get_by_label("results so far").fill("1 =")
    expect(page.locator(".figure.first")).to_have_text(chance := chance_text(brute_force(50, 4, [1, 0.5])[0]))
    expect(page.get_by_label("results so far")).to_be_focused()

    page.get_by_role("button", name="Keep this match").click()
    page.get_by_role("button", name="Switch markets on").click()
    page.get_by_label("Ask").select_option("Kalshi")
    page.get_by_label("address").fill("kxmadeup-24")
    page.get_by_role("button", name="Find").click()
    page.get_by_role("button", name="Bob Elm wins").last.click()
    expect(page.get_by_role("row", name="Kalshi")).to_contain_text("44.0%")
    expect(page.get_by_role("row", name="The model")).to_contain_text(chance)
