"""Reading files as people save them, and writing files without losing any."""

from tatami_maker.support.files.ownership import MARK, is_ours
from tatami_maker.support.files.reading import MAX_BYTES, decode_text, parse_toml, read_text, read_toml
from tatami_maker.support.files.writing import (
    check_folder,
    check_suffix,
    check_writable,
    write_file,
    write_files,
)

__all__ = [
    "MARK",
    "MAX_BYTES",
    "check_folder",
    "check_suffix",
    "check_writable",
    "decode_text",
    "is_ours",
    "parse_toml",
    "read_text",
    "read_toml",
    "write_file",
    "write_files",
]
