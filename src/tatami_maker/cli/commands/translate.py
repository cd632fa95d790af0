"""`tatami translate`."""

from pathlib import Path

import click

from tatami_maker.cli.common import output_option, overwrite_option, say


@click.command("translate")
@click.argument("code")
@output_option("A .po file.  [default: output/CODE.po]")
@overwrite_option
def command(code: str, output: Path | None, overwrite: bool) -> None:
    """Start a translation of the sheets, the book and the hints.

    CODE is a language's code, such as it or pt_BR. For es, fr and de the file is filled in, to be corrected.
    """
    from tatami_maker.language.catalogues import template
    from tatami_maker.support.files import check_suffix, write_file

    data, path = template(code), output or Path("output", f"{code}.po")
    check_suffix(path, (".po",))
    write_file(path, data, overwrite=overwrite, kind="translation")
    say(f"Wrote {path}. Translate it in Poedit or a text editor, then give it as --language {path}")
