"""A stored tournament's pages, through Flask's test client."""

import html
import re

from tdtool.web.context import new_key

HOME = "http://127.0.0.1:8642"


def words(page):
    """A response, or some markup, as it reads."""
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", getattr(page, "text", page))).split())


def main_words(response):
    """The page below its header."""
    return words(response.text.partition("<main")[2])


class Desk:
    """Paths begin after `within`: by default, in the first section."""

    def __init__(self, client, event, within="1/"):
        self.client, self.store = client, client.application.extensions["events"]
        self.id = self.store.create(new_key(), "create", event, "Created").id
        self._base = f"/t/{self.id}/{within}"

    @property
    def event(self):
        return self.store.load(self.id).event

    @property
    def section(self):
        return self.event.sections[0]

    def get(self, path):
        return self.client.get(self._base + path, base_url=HOME, follow_redirects=True)

    def post(self, path, **form):
        return self._send(path, data=self._stamp() | form, follow_redirects=True)

    def post_json(self, path, **fields):
        return self._send(path, json=self._stamp() | fields)

    def _send(self, path, **options):
        return self.client.post(self._base + path, base_url=HOME, **options)

    def _stamp(self):
        return {"key": new_key(), "version": self.store.load(self.id).version}
