"""The two tables of FIDE's rating regulations (B.02, 8.1)."""

from bisect import bisect_left
from fractions import Fraction

from tdtool.rating.change import round_half_up

# Table 8.1.2: the largest difference that gives the higher-rated player .50, .51, ... .99.
DIFFERENCES = (
    *(3, 10, 17, 25, 32, 39, 46, 53, 61, 68, 76, 83, 91, 98, 106, 113, 121, 129, 137, 145, 153, 162, 170, 179, 188),
    *(197, 206, 215, 225, 235, 245, 256, 267, 278, 290, 302, 315, 328, 344, 357, 374, 391, 411, 432, 456, 484),
    *(517, 559, 619, 735),
)
# Table 8.1.1, which is also table 1.4.9 of the title regulations: dp for a score of .50, .51, ... 1.00.
DP = (
    *(0, 7, 14, 21, 29, 36, 43, 50, 57, 65, 72, 80, 87, 95, 102, 110, 117, 125, 133, 141, 149, 158, 166, 175, 184),
    *(193, 202, 211, 220, 230, 240, 251, 262, 273, 284, 296, 309, 322, 336, 351, 366, 383, 401, 422, 444, 470),
    *(501, 538, 589, 677, 800),
)
HUNDREDTHS = tuple(Fraction(each, 100) for each in range(101))  # made once, as a fraction is slow to make


def expected_score(difference: float) -> Fraction:
    """Table 8.1.2, for own rating less the opponent's. The logistic curve does not reproduce it."""
    higher = 50 + bisect_left(DIFFERENCES, abs(difference))
    return HUNDREDTHS[higher if difference >= 0 else 100 - higher]


def percentage(share: Fraction) -> int:
    return round_half_up(100 * share)


def rating_difference(share: Fraction) -> int:
    """Table 8.1.1: dp for a share of the points. The share is rounded before the table is mirrored."""
    percent = percentage(share)
    return DP[percent - 50] if percent >= 50 else -DP[50 - percent]
