"""`avgraph text`."""

import re
import sys
import textwrap
from pathlib import Path
from typing import Annotated

import typer

from avgraph.cli import options
from avgraph.cli.terminal import note, say

SHOWN = 30  # of the cuts


def text(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A text in any format.")],
    speaker: options.SpeakerOption = None,
    language: options.LanguageOption = None,
    keep_all: options.KeepAllOption = False,
) -> None:
    """Print the prose that is analysed, and say on standard error what was left out."""
    from avgraph.lang.detection import checked_code, language_name, languages_in
    from avgraph.text.own_words import own_words
    from avgraph.text.prose import left_out_in_words
    from avgraph.text.reading import read_prose

    prose = own_words(read_prose(file, speaker or ()), keep_all)
    codes = [checked_code(language.lower())] if language else languages_in(prose.blanked())
    if sys.stdout.isatty():
        say(re.sub(r"[^\S\n]", " ", prose.kept()))
    else:
        sys.stdout.buffer.write(f"{prose.kept()}\n".encode())
        sys.stdout.flush()
    note(prose.notes)
    note([f"The language is {' and '.join(map(language_name, codes))}."] if codes else [])
    note([left_out_in_words(prose.left_out()) if prose.cuts else "Nothing was left out."])
    for start, end, reason in prose.cuts[:SHOWN]:
        line = prose.count("\n", 0, start) + 1
        say(f"  line {line}, {reason}: {textwrap.shorten(prose[start:end][:500], 60)}", error=True)
