"""The examples of the README and the manual, run as a reader would: a page at a time, from the top.

A page starts in an empty folder, with the starter in `output/kit`. A fenced block with a `title="NAME"` is a file
there. A command's comment may say that it "exits 1", or start with a number that it must print. One that takes
"minutes" or "hours", or that serves the studio, is only parsed.
"""

import re
import shlex
import textwrap
from pathlib import Path

import click
import pytest

from tatami_maker.cli import cli

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(
    r"^( *)```(?P<info>.*)\n(?P<fenced>(?s:.*?))^\1```|^\n(?P<indented>(?: {4}.*\n)+)", re.MULTILINE
)


def blocks(text):
    """Each code block's info string and text."""
    return [
        (m["info"] or "", textwrap.dedent(m["fenced"] or m["indented"] or "")) for m in BLOCK.finditer(text)
    ]


def parse(words):
    """Have click read a command line, without running it."""
    command, context = cli, None
    while isinstance(command, click.Group):
        context = click.Context(command, context)
        command, words = command.get_command(context, words[0]), words[1:]
    command.make_context("tatami", words, context)


def run(tatami, line):
    words, comment = shlex.split(line, comments=True)[1:], line.partition(" # ")[2].strip()
    if words[0] == "studio" or re.search(r"\b(minutes|hours?)\b", comment):
        parse(words)
        return
    result = tatami(*words, stdin="q\n")
    assert result.exit_code == (1 if "exits 1" in comment else 0), f"{line}\n{result.stderr}"
    if number := re.match(r"\d+\b", comment):
        assert re.search(rf"\b{number[0]}\b", result.output), f"{line}\n{result.output}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_every_example_runs_as_written(page, tatami, copy_starter, tmp_path, monkeypatch):
    found, names = blocks(page.read_text(encoding="utf-8")), {"__name__": "__main__"}
    monkeypatch.chdir(tmp_path)
    if any("output/kit" in code for _, code in found):
        copy_starter(tmp_path / "output/kit")
    for info, code in found:
        if title := re.search(r'title="(.+)"', info):
            Path(title[1]).write_text(code, encoding="utf-8")
    for info, code in found:
        if info.strip() == "python":
            exec(compile(code, page.name, "exec"), names)
        else:
            for line in code.replace("\\\n", " ").splitlines():
                if line.startswith("tatami "):
                    run(tatami, line)


def test_the_readme_has_commands_to_run():
    assert any("tatami kit" in code for _, code in blocks(PAGES[0].read_text(encoding="utf-8")))
