"""A PGN file or pasted text, sorted into the games that can be reviewed and the reasons why the others cannot."""

from dataclasses import dataclass, field

from tdtool.actions.reviews import refuse_unfinished
from tdtool.errors import BadInput
from tdtool.formats.pgn_games import MAX_GAMES, BadGame, ReadGame, read_pgn_file


@dataclass
class Upload:
    games: list[ReadGame] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)

    @property
    def warnings(self) -> list[str]:
        return [f"{read.title}: {warning}" for read in self.games for warning in read.warnings]


def read_upload(data: bytes, filename: str) -> Upload:
    upload = Upload()
    for entry in read_pgn_file(data, filename, MAX_GAMES):
        try:
            if isinstance(entry, BadGame):
                raise entry.error
            refuse_unfinished(entry.game)
            upload.games.append(entry)
        except BadInput as error:
            upload.skipped.append(f"{entry.title}: {error}")
    return upload
