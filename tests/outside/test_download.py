import pytest

from tdtool.outside import download as downloading
from tdtool.outside.download import download
from tdtool.outside.internet import DownloadTrouble
from tests.releases import Host

ABC = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"  # the example in FIPS 180-2


@pytest.fixture
def host(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    with Host() as running:
        running.publish("file", b"abc")
        yield running


@pytest.fixture
def fetch(host, tmp_path):
    def fetched(sha256=ABC):
        download(f"{host.address}/file", tmp_path / "file", 3, sha256, lambda _: None)
        return (tmp_path / "file").read_bytes()

    return fetched


def test_the_right_file_arrives_through_a_redirect(fetch):
    assert fetch() == b"abc"


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"file": b"abd"}, "digest differs"),
        ({"file": b"ab"}, "ended early, at 66%"),
        ({"file": b"abc" * 100_000}, "is larger than"),
        ({}, r"refused the download \(error 404\)"),
    ],
)
def test_any_other_answer_is_refused(host, fetch, tmp_path, files, message):
    host.files = files
    with pytest.raises(DownloadTrouble, match=message):
        fetch()
    assert (tmp_path / "file").stat().st_size <= 3


def test_without_a_digest_nothing_is_fetched(host, fetch):
    with pytest.raises(DownloadTrouble, match="No digest"):
        fetch(sha256="")
    assert host.downloads == []


def test_a_host_that_falls_silent_is_given_up(host, fetch, monkeypatch):
    monkeypatch.setattr(downloading, "SILENT_SECONDS", 0.2)
    host.flowing.clear()
    with pytest.raises(DownloadTrouble, match="Check"):
        fetch()


def test_a_download_cannot_go_on_for_ever(fetch, monkeypatch):
    monkeypatch.setattr(downloading, "LONGEST_SECONDS", -1)
    with pytest.raises(DownloadTrouble, match="took too long"):
        fetch()


def test_the_systems_proxy_is_used(host, fetch, monkeypatch):
    with Host() as proxy:
        proxy.publish("file", b"abc")
        monkeypatch.setenv("no_proxy", "")
        monkeypatch.setenv("http_proxy", proxy.address)
        fetch()
    assert (proxy.downloads, host.downloads) == (["file"], [])
