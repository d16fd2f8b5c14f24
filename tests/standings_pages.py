"""What the pages of the standings show, as text."""

import re

from tests.web.desk import words


def rows(response):
    """The cells of a page's table, by heading."""
    headings = [words(each) for each in re.findall(r"<th .*?</th>", response.text, re.DOTALL)]
    body = response.text.partition("<tbody>")[2].partition("</tbody>")[0]
    cells = (re.findall(r"<td.*?</td>", row, re.DOTALL) for row in body.split("</tr>")[:-1])
    return [dict(zip(headings, map(words, row), strict=True)) for row in cells]


def places(desk, query=""):
    return [(row["Rank"], row["Name"], row["Pts"]) for row in rows(desk.get(f"standings{query}"))]


def conclusion(response):
    return words(re.search(r'<p class="conclusion".*?</p>', response.text, re.DOTALL)[0])


def why(desk, first, second):
    return conclusion(desk.get(f"standings/why?first={first}&second={second}"))
