import json
import os
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tdtool.errors import StorageTrouble
from tdtool.store.settings import Settings, change_settings, load_settings, save_settings


def test_reading_creates_nothing(tmp_path):
    assert load_settings(tmp_path / "data").engine_path is None
    assert list(tmp_path.iterdir()) == []


def test_saving_keeps_what_a_newer_version_wrote(tmp_path):
    (tmp_path / "settings.json").write_text('{"later": 1}')
    settings = load_settings(tmp_path)
    settings.engine_path = "C:\\Échecs\\stockfish.exe"
    save_settings(tmp_path, settings)
    saved = json.loads((tmp_path / "settings.json").read_bytes())
    assert saved == {"engine_path": "C:\\Échecs\\stockfish.exe", "later": 1}


def test_a_failed_save_leaves_the_old_settings(tmp_path):
    save_settings(tmp_path, Settings(engine_path="old"))
    (tmp_path / f".settings.json.{os.getpid()}-{threading.get_native_id()}.part").mkdir()
    with pytest.raises(StorageTrouble, match="Nothing was saved"):
        save_settings(tmp_path, Settings(engine_path="new"))
    assert load_settings(tmp_path).engine_path == "old"


@pytest.mark.parametrize("content", [b"{", b'{"engine_path": 5}', b"\xff\x00"])
def test_a_damaged_file_is_named(tmp_path, content):
    (tmp_path / "settings.json").write_bytes(content)
    with pytest.raises(StorageTrouble, match=r"settings\.json is damaged"):
        load_settings(tmp_path)


def test_changes_from_many_threads_are_all_kept(tmp_path):
    fields = {f"field_{number}": number for number in range(24)}
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda name: change_settings(tmp_path, **{name: fields[name]}), fields))
    assert load_settings(tmp_path).model_extra == fields


def test_a_field_back_at_its_default_leaves_the_file(tmp_path):
    (tmp_path / "settings.json").write_text('{"later": null, "review_depth": 5}')
    change_settings(tmp_path, review_depth=None)
    assert json.loads((tmp_path / "settings.json").read_bytes()) == {"later": None}
