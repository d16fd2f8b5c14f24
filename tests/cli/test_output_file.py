import pytest
from click.testing import CliRunner

from tdtool.cli.main import tdtool
from tdtool.shipped import shipped_folder


@pytest.mark.parametrize(("command", "name"), [("pair", "open.trf"), ("chances", "open.xlsx")])
def test_the_output_never_takes_the_place_of_the_tournament(tmp_path, monkeypatch, command, name):
    monkeypatch.chdir(tmp_path)
    CliRunner().invoke(tdtool, ["convert", str(shipped_folder("samples") / "spring-open.trf"), name])
    before = (tmp_path / name).read_bytes()

    refused = CliRunner().invoke(tdtool, [command, name, "--output", str(tmp_path / name)])

    assert (tmp_path / name).read_bytes() == before
    assert refused.exit_code == 2
    assert "it is the file being read" in refused.stderr
