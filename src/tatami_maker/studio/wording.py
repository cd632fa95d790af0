"""The library's messages and help in the studio's words, which name no flag, command or line of a file."""

import re

_REWORDINGS = (
    (r" \(line \d+(, column \d+)? of the file\)| ?\(at line \d+[^)]*\)", ""),
    (r"\bline (\d+), column", r"row \1, column"),
    (r"(marks|those|but \d+) in line (\d+)", r"\1 in row \2"),
    (r"\bin this line\b", "in this row"),
    (r"(,| at| on| in)? line \d+( col(umn)? \d+)?", ""),
    (r"; add the line .*", ""),
    (r"\s*\[default: .*?\]", ""),
    (r"Repeatable\.", "Give several as 1; 2; 3."),
    (r"set TATAMI_DEBUG=1 to see where", "see where in the window that started the studio"),
    (
        r"give the (folder that tatami kit wrote|kit's folder, or its manifest.json)",
        "choose manifest.json from a kit's folder",
    ),
    (r"grow the kit as its guide says", "choose a bigger board in Build"),
    (r"see two with tatami solve, and change it", "change it until the verdict is one solution"),
    (r"run: pip install .*", "install it again"),
    (r"pass `", "tick `"),
    (r"give `vary` once or twice", "choose two that differ"),
    (r"`mask`", "`drawing`"),
    (r"make a whole new kit without `have`", "choose “Make a whole kit”"),
    (r"`have`", "the kit to grow"),
)
_COMMAND = re.compile(
    r"(?<![\w-])--[a-z]|\btatami (balls|book|check|coupon|count|deck|generate|kerf|kit|noku|"
    r"overlay|part|polyform|site|solve|starters|structure|studio|sweep|translate|tune|worksheet)\b"
)
_CLAUSE = re.compile(r"(?=; |, or |\n)|(?<=\. )")


def in_studio_words(text: str) -> str:
    """A message, reworded. A clause that could only be followed on the command line is left out."""
    for pattern, words in _REWORDINGS:
        text = re.sub(pattern, words, text)
    kept = "".join(clause for clause in _CLAUSE.split(text) if not _COMMAND.search(clause))
    return re.sub(r"^(; |, or )?(or )?", "", kept).strip()
