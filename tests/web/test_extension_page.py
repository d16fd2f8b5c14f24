import io
import json
import zipfile

import pytest

from tdtool.web.app import create_app
from tests.running import ROOT


@pytest.fixture
def client(tmp_path):
    return create_app(tmp_path).test_client()


def test_the_page_asks_for_the_port_only_when_it_is_not_the_usual_one(client):
    usual, other = (client.get("/review/extension", base_url=f"http://127.0.0.1:{port}").text for port in (8642, 9001))
    assert "Set the port" not in usual
    assert "Set the port to <strong>9001</strong>" in other


def test_the_download_is_the_whole_extension_with_its_manifest_at_the_top(client):
    response = client.get("/review/extension/download", base_url="http://127.0.0.1:8642")
    archive, folder = zipfile.ZipFile(io.BytesIO(response.data)), ROOT / "extension"
    assert "tdtool-extension.zip" in response.headers["Content-Disposition"]
    assert json.loads(archive.read("manifest.json"))["manifest_version"] == 3
    assert {name: archive.read(name) for name in archive.namelist()} == {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }
