"""Several files as one zip."""

import io
import zipfile
from collections.abc import Mapping

from tatami_maker.support.files.ownership import MARK


def zip_bytes(files: Mapping[str, bytes]) -> bytes:
    """A zip of the files, by their paths. The same files give the same bytes."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.comment = MARK.encode()
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
