"""What a column of a list of games can mean, and the headings that say so."""

import re
from dataclasses import dataclass
from functools import lru_cache

from tdtool.formats.tables.headings import heading_key, meaning_of, words_of
from tdtool.tournament.values import MAX_TEXT, fold

SIDES = ("white", "black")  # the first and the second player, also where the colours are not known
COLOURS, UNCOLOURED, DECIDED = SIDES, ("player", "opponent"), ("winner", "loser")
DETAILS = {
    "first_name": "first name",
    "no": "pairing number",
    "rating": "rating",
    "title": "title",
    "federation": "federation",
    "fide_id": "FIDE ID",
    "uschess_id": "US Chess ID",
    "club": "club",
    "points": "points before the game",
    "score": "result",
}
GAME_MEANINGS = {
    "white": "White",
    "black": "Black",
    "player": "Player, colour not known",
    "opponent": "Opponent, colour not known",
    "winner": "Winner",
    "loser": "Loser",
    "result": "Result of the game",
    "colour": "The player's colour",
    "game_round": "Round of the game",
    "board": "Board",
    "game_date": "Date of the game",
    "game_section": "Section of the game",
    "game_note": "Note on the game",
    **{f"{side}_{key}": f"{side.title()}'s {label}" for side in SIDES for key, label in DETAILS.items()},
}
SIDE_WORDS = {
    "white": "white weiss weiß blancs blanc blancas blanco brancas branco bianco bianchi wit "
    "białe biały белые белыми белых bílý",
    "black": "black schwarz noirs noir negras negro pretas preto nero neri zwart "
    "czarne czarny черные черными черных černý",
    "player": "home heim thuis",
    "opponent": "opponent opp away gegner gast uit adversaire oponente rival adversário avversario tegenstander "
    "przeciwnik соперник",
    "winner": "winner gewinner sieger gagnant vainqueur ganador vencedor vincitore winnaar zwycięzca победитель",
    "loser": "loser verlierer perdant perdedor perdente verliezer przegrany проигравший",
}
# These name a side only beside another word: "Player 1", "Rating B".
SIDE_MARKS = {"1": "player", "a": "player", "one": "player", "2": "opponent", "b": "opponent", "two": "opponent"}
GAME_WORDS = {
    "result": "result results res outcome ergebnis erg resultat résultat resultado risultato ris uitslag resultaat "
    "wynik результат рез счет výsledek draw scr",
    "game_round": "round roundno roundnumber r rd rnd runde rde ronde ronda rodada turno runda тур раунд kolo",
    "board": "board bo bd brd table tbl boardno tableno brett br tisch ti échiquier ech mesa tablero tabuleiro tab "
    "scacchiera sc tavolo bord tafel szachownica stół szach доска стол",
    "game_date": "date datum fecha data дата played",
    "game_section": "group gruppe groupe grupo gruppo groep grupa группа",
    "colour": "colour color farbe couleur cor colore kleur kolor цвет",
    "game_note": "note notes",
}
_SIDE = {heading_key(word): side for side, words in SIDE_WORDS.items() for word in words.split()}
_GAME = {heading_key(word): meaning for meaning, words in GAME_WORDS.items() for word in words.split()}
_ROUND = "|".join(word for word, meaning in _GAME.items() if meaning == "game_round" and len(word) > 1)
_ROUND_LINE = re.compile(
    rf"\b(?:{_ROUND})\.? ?(?:#|no\.? ?|nr\.? ?|:\s?)?([0-9]{{1,2}})(?![0-9]|[./-][0-9]{{1,2}}[./-])"
    rf"|(?<![0-9:./-])\b([0-9]{{1,2}})(?:\.|st|nd|rd|th|e|re|ere|eme|a|o|°|-?и)?\.? ?(?:{_ROUND})\b"
)


@dataclass(frozen=True, slots=True)
class Heading:
    what: str = ""  # "name", a key of DETAILS or of GAME_WORDS; empty if it is not known
    whose: str = ""  # a key of SIDE_WORDS, where it says


@lru_cache(maxsize=4096)
def heading_of(text: str) -> Heading:
    words = words_of(re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[^\W\d])(?=[12]\b)", " ", text[:MAX_TEXT]))
    if not (whose := next((word for word in words if word in _SIDE), "")) and len(words) > 1:
        whose = next((word for word in (words[-1], words[0], words[1]) if word in SIDE_MARKS or word == "w"), "")
    rest = " ".join(word for word in words if word not in (whose, "s", "pieces", "piezas"))
    side = _SIDE.get(whose) or SIDE_MARKS.get(whose) or ("white" if whose else "")
    if side and rest in ("", "p", "id", "username"):
        return Heading("name", side)
    if what := _GAME.get(heading_key(rest)):
        return Heading("score", side) if side and what == "result" else Heading(what)
    what = meaning_of(rest)
    what = {"last_name": "name", "section": "game_section"}.get(what, what)
    return Heading(what, side) if what in ("name", "game_section", *DETAILS) else Heading()


def round_named(line: str) -> int | None:
    """Of a title such as "Round 3 on 2019/10/12", "3. Runde" or "Pairings for round 3"."""
    found = _ROUND_LINE.search(fold(line[:MAX_TEXT]))
    return int(found[1] or found[2]) or None if found else None


def is_white(word: str) -> bool | None:
    """Of a colour's name or first letter."""
    key = heading_key(word)
    return {"w": True, "white": True, "b": False, "s": False, "black": False}.get(_SIDE.get(key, key))
