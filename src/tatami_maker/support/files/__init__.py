"""Reading files as people save them, and writing files without losing any."""

from tatami_maker.support.files.ownership import MARK, is_ours
from tatami_maker.support.files.reading import decode_text, parse_toml, read_text, read_toml
from tatami_maker.support.files.writing import (
    check_folder,
    check_output,
    check_suffix,
    check_writable,
    write_file,
    write_files,
)
