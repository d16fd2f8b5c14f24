import pytest

from tdtool.store.library import LibraryStore


@pytest.fixture
def store(tmp_path):
    library = LibraryStore(tmp_path / "library")
    library.file.skip_syncing()
    yield library
    library.close()
