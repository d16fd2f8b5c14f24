"""Someone at a Chromium that has the real extension, and what the extension sent on their behalf."""

from playwright.sync_api import expect

from tests.browser.stand_in_sites import Sites
from tests.running import ROOT, chromium_options


class User:
    def __init__(self, playwright, profile):
        options, extension = chromium_options(), ROOT / "extension"
        options["args"] += [f"--disable-extensions-except={extension}", f"--load-extension={extension}"]
        options["args"].append("--enable-unsafe-extension-debugging")  # for pressing the toolbar's icon
        self.context = context = playwright.chromium.launch_persistent_context(profile, **options)
        self.sites, self.sent, self.faults = Sites(context), [], []
        context.on("request", self._note)
        context.on("weberror", lambda error: self.faults.append(str(error.error)))
        worker = context.service_workers[0] if context.service_workers else context.wait_for_event("serviceworker")
        self.id = worker.url.split("/")[2]
        self.devtools = context.browser.new_browser_cdp_session()
        self.tab = context.pages[0]
        # Playwright cannot reach into the toolbar's popup, so the same page is kept open in a tab behind.
        self.popup = context.new_page()
        self.popup.goto(f"chrome-extension://{self.id}/manifest.json")

    def _note(self, request):
        if "/api/v1/reviews" in request.url and request.method == "POST":
            self.sent.append(request.post_data_json["pgn"])

    def start_afresh(self, port):
        self.tab.goto("about:blank")
        self.popup.evaluate("() => chrome.storage.local.clear()")
        # Set before the extension first looks for tdtool, so that one on the default port is left alone.
        self.set_port(port)
        for record in (self.sites.served, self.sites.asked, self.sent, self.faults):
            record.clear()

    def set_port(self, port):
        self.popup.evaluate("port => chrome.storage.local.set({ port })", port)

    def open(self, address):
        self.tab.bring_to_front()
        self.tab.goto(address)

    def go_within_page(self, address):
        """As the sites do it: a new address and new markup, and no page load."""
        self.tab.evaluate(
            "([address, markup]) => { history.pushState(null, '', address); document.body.innerHTML = markup; }",
            [address, self.sites.served[address]],
        )

    def open_popup(self):
        self.popup.goto(f"chrome-extension://{self.id}/popup/popup.html")
        expect(self.popup.get_by_label("port")).not_to_have_value("")
        return self.popup

    def press_icon(self):
        """This is what grants the extension a tab of a site that its manifest does not name."""
        tabs = self.devtools.send("Target.getTargets", {"filter": [{"type": "tab"}]})["targetInfos"]
        (tab,) = (each["targetId"] for each in tabs if each["url"] == self.tab.url)
        self.devtools.send("Extensions.triggerAction", {"id": self.id, "targetId": tab})

    def ask_for_review(self, answer, *, icon=True):
        if icon:
            self.press_icon()
        self.open_popup().get_by_role("button", name="Review the game on this page").dispatch_event("click")
        expect(self.popup.locator("#page-message")).to_contain_text(answer)

    def see(self, selector=".panel"):
        return self.tab.locator(f"#tdtool-overlay {selector}")

    def expect_no_overlay(self):
        expect(self.tab.locator("#tdtool-overlay")).to_have_count(0)
