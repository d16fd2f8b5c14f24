"""The US Chess engine against real events.

python -m tests.studies.uschess_agreement CORPUS [FILE to list the differences of]
"""

import sys
from pathlib import Path

from tdtool.tournament.notation import points_text
from tests.uschess_corpus import agreement, paired_again, sections_with_colours


def compare(corpus, listed=None):
    for name, event, section in sections_with_colours(corpus):
        rounds = list(paired_again(event, section))
        counts = [agreement(played, pairing) for played, _, pairing in rounds]
        boards, same, colours = map(sum, zip(*counts, strict=True))
        by_round = " ".join(f"{each[1]}/{each[0]}" for each in counts)
        shares = f"{same:3} same ({same / boards:.0%}), {colours:3} with colours ({colours / boards:.0%})"
        print(f"{name:34}{boards:4} boards, {shares}  {by_round}")
        for each in rounds if name == listed else ():
            differences(*each)


def differences(played, field, pairing):
    def card(entry):
        each = field.by_entry()[entry]
        colours = "".join(line.colour[0].upper() if line.played and line.colour else "x" for line in each.card)
        return f"{each.rating or 'unrated'} {colours} {points_text(each.score)}"

    theirs, ours = {(game.white, game.black) for game in played.first_games}, set(pairing.pairs)
    print(f"  round {played.number}")
    for label, pairs, bye in (("played", theirs - ours, played.odd_player), ("tdtool", ours - theirs, pairing.bye)):
        print(
            f"    {label}:",
            "; ".join([*(f"{card(a)} - {card(b)}" for a, b in sorted(pairs)), *([f"bye {card(bye)}"] if bye else [])]),
        )


if __name__ == "__main__":
    compare(Path(sys.argv[1]), *sys.argv[2:])
