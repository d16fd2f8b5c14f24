import json

from click.testing import CliRunner

from tdtool.cli.convert import convert
from tdtool.errors import BadInput
from tests.filings import dbf_cells, dbf_tables


def test_the_rating_reports(tmp_path):
    source = tmp_path / "in.csv"
    source.write_text("No,Name,Rating,R1\n1,Ann Lee,1800,2w1\n2,Bo Li,1700,1b0")

    def run(name, *options):
        return CliRunner().invoke(convert, [str(source), str(tmp_path / name), "--json", *options])

    warnings = json.loads(run("out.zip").stdout)["warnings"]
    assert "US Chess would reject this: No US Chess ID (Ann Lee, Bo Li)." in warnings
    players = dbf_tables((tmp_path / "out.zip").read_bytes())["TDEXPORT.DBF"][1]
    assert dbf_cells(players) == ["LEE, ANN W2W", "LI, BO L1B"]
    for options, has_engine_lines in (((), True), (("--edition", "16"), False)):
        run("out.trf", *options)
        assert ("XXC" in (tmp_path / "out.trf").read_text()) is has_engine_lines
    for wrong in (("a.csv", "--edition", "16"), ("a.trf", "--period", "2026-01"), ("a.zip", "--period", "2026-01")):
        assert isinstance(run(*wrong).exception, BadInput)
        assert not (tmp_path / wrong[0]).exists()
