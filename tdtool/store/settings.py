"""The user's settings: one JSON file in the data folder."""

import threading
from pathlib import Path

import platformdirs
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from tdtool.errors import StorageTrouble
from tdtool.review.budget import CHECK_DEPTH, CHECK_SECONDS, DEFAULT_DEPTH, MAX_DEPTH, MAX_SECONDS, Budget
from tdtool.store.disk import replace_file

FILE_NAME = "settings.json"

_saving = threading.Lock()


class Settings(BaseModel):
    # Keys that a newer tdtool wrote are kept.
    model_config = ConfigDict(extra="allow")

    engine_path: str | None = None
    review_depth: int = Field(DEFAULT_DEPTH, ge=1, le=MAX_DEPTH)
    # A time for each position takes the place of the depth.
    review_seconds: float | None = Field(None, ge=0.05, le=MAX_SECONDS)
    check_depth: int = Field(CHECK_DEPTH, ge=1, le=MAX_DEPTH)
    check_seconds: float = Field(CHECK_SECONDS, ge=0.05, le=MAX_SECONDS)

    def review_budget(self) -> Budget:
        return Budget(MAX_DEPTH, self.review_seconds) if self.review_seconds else Budget(self.review_depth)

    def check_budget(self) -> Budget:
        return Budget(self.check_depth, self.check_seconds, lines=1)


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
            replace_file(path, f"{settings.model_dump_json(indent=2, exclude_unset=True)}\n".encode())
        except OSError as error:
            raise StorageTrouble(f"{path} cannot be written: {error.strerror}. Nothing was changed.") from error
