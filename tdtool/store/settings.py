"""The user's settings: one JSON file in the data folder."""

import threading
from pathlib import Path

import platformdirs
from pydantic import BaseModel, ConfigDict, ValidationError

from tdtool.errors import StorageTrouble
from tdtool.store.disk import replace_file

FILE_NAME = "settings.json"

_saving = threading.Lock()


class Settings(BaseModel):
    # Keys that a newer tdtool wrote are kept.
    model_config = ConfigDict(extra="allow")

    engine_path: str | None = None


def default_data_folder() -> Path:
    return platformdirs.user_data_path("tdtool", appauthor=False)


def load_settings(data_folder: Path) -> Settings:
    """The defaults, if nothing was ever saved. Reading creates nothing."""
    path = data_folder / FILE_NAME
    try:
        return Settings.model_validate_json(path.read_text(encoding="utf-8-sig"))
    except (FileNotFoundError, NotADirectoryError):
        return Settings()
    except (ValidationError, UnicodeDecodeError) as error:
        raise StorageTrouble(
            f"{path} is damaged. Delete it, or save the engine's path again on the Review page."
        ) from error
    except OSError as error:
        raise StorageTrouble(f"{path} cannot be read: {error.strerror}.") from error


def save_settings(data_folder: Path, settings: Settings) -> None:
    path = data_folder / FILE_NAME
    with _saving:
        try:
            data_folder.mkdir(parents=True, exist_ok=True)
            replace_file(path, f"{settings.model_dump_json(indent=2)}\n".encode())
        except OSError as error:
            raise StorageTrouble(f"{path} cannot be written: {error.strerror}. Nothing was changed.") from error
