"""The .tdtool file: a zip of one tournament as JSON, and of databases with its history and games."""

import io
import zipfile
from collections.abc import Collection, Mapping

from tdtool.errors import BadInput
from tdtool.formats.containers.archives import DAMAGED, TOURNAMENT_PART, ZIP, zip_member
from tdtool.formats.event_json import write_json
from tdtool.formats.reading import refuse_oversized, refuse_oversized_unpacked
from tdtool.tournament.model import Event


def write_tournament_file(event: Event, databases: Mapping[str, bytes]) -> bytes:
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in {TOURNAMENT_PART: write_json(event, indent=None), **databases}.items():
            archive.writestr(name, data)
    return output.getvalue()


def is_tournament_file(data: bytes) -> bool:
    """By its first part's name, which one that was cut short still has."""
    return data.startswith(ZIP) and data[30:].startswith(TOURNAMENT_PART.encode())


def databases_in(data: bytes, names: Collection[str]) -> dict[str, bytes]:
    """Those of `names` that it holds."""
    refuse_oversized(data)
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            held = [each for each in archive.infolist() if each.filename in names]
            refuse_oversized_unpacked(sum(each.file_size for each in held))
            return {each.filename: zip_member(archive, each.filename) for each in held}
    except BadInput:
        raise
    except Exception as error:  # zipfile has no error of its own for all that can be wrong
        raise BadInput(DAMAGED) from error
