"""The user's settings: one JSON file in the data folder."""

import threading
from pathlib import Path

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from tdtool.errors import StorageTrouble
from tdtool.review.budget import CHECK_DEPTH, CHECK_SECONDS, DEFAULT_DEPTH, MAX_DEPTH, MAX_SECONDS, Budget
from tdtool.store.disk import replace_file
from tdtool.store.trouble import trouble_with

FILE_NAME = "settings.json"
DAMAGED = "damaged_settings"
MIN_SECONDS = 0.05
MAX_DELAY_MINUTES = 180

# Reading takes it too: Windows cannot replace a file that is open.
_lock = threading.RLock()


class Settings(BaseModel):
    # Keys that a newer tdtool wrote are kept.
    model_config = ConfigDict(extra="allow")

    engine_path: str | None = None
    # The missing program that TDTOOL_STOCKFISH named when the user installed Stockfish in its place.
    installed_instead_of: str | None = None
    review_depth: int = Field(default=DEFAULT_DEPTH, ge=1, le=MAX_DEPTH)
    # A time for each position takes the place of the depth.
    review_seconds: float | None = Field(default=None, ge=MIN_SECONDS, le=MAX_SECONDS)
    check_depth: int = Field(default=CHECK_DEPTH, ge=1, le=MAX_DEPTH)
    check_seconds: float = Field(default=CHECK_SECONDS, ge=MIN_SECONDS, le=MAX_SECONDS)
    # Whether the file is being followed is not kept: that is off after every start.
    live_path: str | None = None
    live_delay_minutes: float = Field(default=15, ge=0, le=MAX_DELAY_MINUTES)
    markets: bool = False
    second_folder: str | None = None  # for copies of the backups

    def review_budget(self) -> Budget:
        return Budget(MAX_DEPTH, self.review_seconds) if self.review_seconds else Budget(self.review_depth)

    def check_budget(self) -> Budget:
        return Budget(self.check_depth, self.check_seconds, lines=1)


def load_settings(data_folder: Path) -> Settings:
    """The defaults, if nothing was ever saved. Reading creates nothing."""
    path = data_folder / FILE_NAME
    try:
        with _lock:
            return Settings.model_validate_json(path.read_text(encoding="utf-8-sig"))
    except (FileNotFoundError, NotADirectoryError):
        return Settings()
    except (ValidationError, UnicodeDecodeError) as error:
        raise StorageTrouble(
            f"{path} is damaged. Delete it, or save the settings again on the Engine page.", code=DAMAGED
        ) from error
    except OSError as error:
        raise StorageTrouble(f"{path} cannot be read: {error.strerror}.") from error


def change_settings(data_folder: Path, **changes: object) -> None:
    """Save these fields and keep the others, whatever other threads save. None goes back to a field's default.

    A damaged file is begun afresh.
    """
    with _lock:
        try:
            fields = load_settings(data_folder).model_dump(exclude_unset=True)
        except StorageTrouble as error:
            if error.code != DAMAGED:
                raise
            fields = {}
        fields = {name: value for name, value in (fields | changes).items() if value is not None or name not in changes}
        save_settings(data_folder, Settings.model_validate(fields))


def save_settings(data_folder: Path, settings: Settings) -> None:
    path = data_folder / FILE_NAME
    with _lock:
        try:
            data_folder.mkdir(parents=True, exist_ok=True)
            replace_file(path, f"{settings.model_dump_json(indent=2, exclude_unset=True)}\n".encode())
        except OSError as error:
            raise trouble_with(path, error) from error
