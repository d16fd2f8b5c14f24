"""What a section announces about entering it: the fee, who may play, and the byes that can be asked for."""

from dataclasses import dataclass, replace

from tdtool.errors import BadInput
from tdtool.tournament.money import MAX_CENTS
from tdtool.tournament.values import MAX_RATING

LAST_GRADE, MAX_AGE = 12, 120
# The whole numbers among the rules: what each is, its least and its most.
BOUNDS = {
    "lowest_rating": ("a rating", 1, MAX_RATING),
    "under_rating": ("a rating", 1, MAX_RATING),
    "lowest_age": ("an age", 1, MAX_AGE),
    "under_age": ("an age", 1, MAX_AGE),
    "lowest_grade": ("a school grade", 0, LAST_GRADE),
    "highest_grade": ("a school grade", 0, LAST_GRADE),
    "most_byes": ("a number of byes", 0, 99),
    "last_bye_round": ("a round", 1, 99),
    "byes_before_round": ("a round", 1, 99),
}


@dataclass(frozen=True, slots=True)
class Fee:
    """In cents."""

    due: int | None = None  # None: the section's, or nothing for a house player
    paid: int = 0

    def __post_init__(self) -> None:
        _check_amounts(self.due, self.paid)


@dataclass(frozen=True, slots=True)
class EntryRules:
    """None is no limit."""

    fee: int = 0  # in cents
    re_entry_fee: int | None = None  # None: the fee again
    lowest_rating: int | None = None
    under_rating: int | None = None  # 1800 is not under 1800
    unrated: bool = True  # may enter, whatever the rating limits
    lowest_age: int | None = None
    under_age: int | None = None
    age_on_first_day: bool = False  # otherwise the year of birth decides, as in FIDE's age groups
    lowest_grade: int | None = None
    highest_grade: int | None = None
    most_byes: int | None = None  # half-point ones, for a player
    last_bye_round: int | None = None
    byes_before_round: int | None = None  # requests close once this round's pairing is published
    last_round_binding: bool = False  # a half-point bye for the last round cannot be taken back

    def __post_init__(self) -> None:
        _check_amounts(self.fee, self.re_entry_fee)
        for name, (what, least, most) in BOUNDS.items():
            if (value := getattr(self, name)) is not None and not least <= value <= most:
                raise BadInput(f"{value} is not {what}: it must be from {least} to {most}.")
        above_grade = None if self.highest_grade is None else self.highest_grade + 1
        for what, lowest, under in (
            ("rating", self.lowest_rating, self.under_rating),
            ("age", self.lowest_age, self.under_age),
            ("grade", self.lowest_grade, above_grade),
        ):
            if lowest is not None and under is not None and lowest >= under:
                raise BadInput(f"Nobody could enter: the two {what} limits leave nothing between them.")

    def with_byes_of(self, other: "EntryRules") -> "EntryRules":
        names = ("most_byes", "last_bye_round", "byes_before_round", "last_round_binding")
        return replace(self, **{name: getattr(other, name) for name in names})

    @property
    def price_of_re_entry(self) -> int:
        return self.fee if self.re_entry_fee is None else self.re_entry_fee


def _check_amounts(*amounts: int | None) -> None:
    if any(not 0 <= (cents or 0) <= MAX_CENTS for cents in amounts):
        raise BadInput("A fee or a payment cannot be negative, or over a thousand million.")
