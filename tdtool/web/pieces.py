"""The chess pieces, which are Colin M. L. Burnett's and come with python-chess, as one SVG file."""

from functools import cache
from xml.etree.ElementTree import Element, tostring

import chess
import chess.svg
from defusedxml.ElementTree import fromstring
from flask import Blueprint, Response

SVG = "http://www.w3.org/2000/svg"

blueprint = Blueprint("pieces", __name__)


@blueprint.get("/pieces.svg")
def pieces() -> Response:
    return Response(_symbols(), mimetype="image/svg+xml", headers={"Cache-Control": "max-age=86400"})


@cache
def _symbols() -> bytes:
    """Each piece's id is its letter in a FEN."""
    sheet = Element("svg", xmlns=SVG)
    for letter in "KQRBNPkqrbnp":
        symbol = fromstring(chess.svg.piece(chess.Piece.from_symbol(letter)))
        for part in symbol.iter():
            part.tag = part.tag.removeprefix(f"{{{SVG}}}")
            # The content security policy blocks style attributes, and the knights have some.
            for rule in filter(str.strip, part.attrib.pop("style", "").split(";")):
                name, _, value = rule.partition(":")
                part.set(name.strip(), value.strip())
        symbol.tag, symbol.attrib = "symbol", {"id": letter, "viewBox": symbol.attrib["viewBox"]}
        sheet.append(symbol)
    return tostring(sheet)
