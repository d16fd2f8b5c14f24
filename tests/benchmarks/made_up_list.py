"""A FIDE list of any length, of made-up players."""

import itertools
import random
import zipfile

from tests.made_up_lists import player, text_lines, xml_lines

SYLLABLES = "ma an sa ka ra al mo de ch ri ko la ni be ta sh vi ro ne go pe da li mi ha ja er ov son ez ski ue"
FEDERATIONS = "IND RUS ESP FRA GER IRI TUR POL ITA BRA USA SRI CZE GRE KAZ HUN SRB ARG COL NOR"


def made_up_names(rng, count, commonest):
    """A chooser of names by Zipf's law: the commonest is about one in forty, and most are rare."""
    names = commonest + ["".join(rng.choices(SYLLABLES.split(), k=rng.randint(2, 5))).title() for _ in range(count)]
    names = [name.replace("ue", "ü") if index % 50 == 49 else name for index, name in enumerate(names)]
    weights = list(itertools.accumulate(1 / (rank + 4) for rank in range(len(names))))
    return lambda: rng.choices(names, cum_weights=weights)[0]


def made_up_players(count):
    """With IDs in no order, as in FIDE's list, which is sorted by name."""
    rng = random.Random(1)
    surname = made_up_names(rng, count // 3, ["Kumar", "Singh", "Garcia", "Li", "Martinez"])
    given = made_up_names(rng, count // 20, ["Mohammad", "Alexander", "Maria", "David", "Jose"])
    for fide_id in rng.sample(range(100_000, 600_000_000), count):
        name = f"{surname()}{f' {surname()}' * (rng.random() < 0.2)}, {given()}{f' {given()}' * (rng.random() < 0.3)}"
        more = {"birthday": rng.randint(1940, 2020), "title": "FM" * (rng.random() < 0.01)}
        for speed in ("", "rapid_", "blitz_"):
            if rng.random() < 0.3:
                more |= {
                    f"{speed}rating": 1400 + int(rng.betavariate(1.5, 4) * 1400),
                    f"{speed}games": 0,
                    f"{speed}k": 20,
                }
        yield player(fide_id, name, FEDERATIONS.split()[int(rng.betavariate(1, 3) * 20)], rng.choice("MMMMF"), **more)


def list_file(folder, count, form):
    path = folder / f"made-up-{count}.{form}"
    if form == "zip" and not path.exists():
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.write(list_file(folder, count, "txt"), "players_list_foa.txt")
    elif not path.exists():
        with path.open("w", encoding="utf-8", newline="") as file:
            file.writelines((xml_lines if form == "xml" else text_lines)(made_up_players(count)))
    return path
