"""The errors that a user is told about. Each message names the cause in a sentence fit to show."""

# What background work says of an exception that it has logged.
OUR_FAULT = "tdtool ran into a fault of its own; tdtool.log in its data folder has the details."


class TdtoolError(Exception):
    """Something was not done, and nothing was changed. `code` is the API's name for the cause."""

    code = "error"

    def __init__(self, message: str, *, code: str | None = None) -> None:
        super().__init__(message)
        self.code = code or self.code


class BadInput(TdtoolError):
    """A file, a value or a request that cannot be right."""

    code = "bad_input"


class NotFound(TdtoolError):
    code = "not_found"


class Conflict(TdtoolError):
    """The change was made on an outdated page, or something later depends on what it would alter."""

    code = "conflict"


class NoLegalPairing(TdtoolError):
    code = "no_legal_pairing"


class Cancelled(TdtoolError):
    code = "cancelled"

    def __init__(self) -> None:
        super().__init__("The pairing was cancelled. Nothing was paired.")


class EngineTrouble(TdtoolError):
    """A pairing or chess engine is missing, failed or gave an answer that cannot be used."""

    code = "engine_trouble"


class StorageTrouble(TdtoolError):
    """The data folder or a database in it cannot be used."""

    code = "storage_trouble"


class Damaged(StorageTrouble):
    """A file holds something other than what tdtool wrote into it."""
