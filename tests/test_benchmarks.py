"""The benchmarks are run by hand, so this keeps them from rotting unseen."""

import sys

import pytest

from tests.benchmarks import table
from tests.benchmarks.cases import all_cases
from tests.benchmarks.harness import compare


@pytest.mark.skipif(sys.platform != "linux", reason="the benchmarks read /proc")
def test_a_tiny_case_runs_beside_its_peer_and_both_give_one_answer(tmp_path):
    case = next(each for each in all_cases() if each.name == "crosstable-csv")
    found = compare(case, 30, tmp_path, enough=0)
    assert len(found.ours.answer) == 9 * 15
    assert table.row(found).endswith("| same |")
    assert table.row(found).count("|") == table.HEAD.splitlines()[0].count("|")
