"""LaTeX: the body's prose, without formulas, floats, notes or citations. No file is included."""

import logging
import re
from collections.abc import Iterator
from typing import Any

from pylatexenc import latex2text, latexwalker, macrospec

from avgraph.base.errors import Refusal
from avgraph.text.cleaning import clean_text
from avgraph.text.doubts import with_unread
from avgraph.text.formats.latex_source import without_switched_off, without_verbatim
from avgraph.text.formats.plain import decode
from avgraph.text.mending import without_mojibake
from avgraph.text.prose import QUOTATION, REFERENCES, Block, Prose

MOST_BYTES = 3_000_000  # the parser is slow
_DROPPED = """cite citep citet citeauthor citeyear autocite parencite textcite footcite nocite ref
    eqref cref Cref autoref pageref label footnote footnotetext endnote thanks index includegraphics
    input include bibliography bibliographystyle addbibresource title author date todo marginpar
    bibitem deleted sout pagestyle thispagestyle"""
_HEADINGS = "part chapter section subsection subsubsection paragraph subparagraph"
_FONTS = "textsf texttt textup textmd mbox"  # the library would drop their words
# Each with the form of its arguments, and its text, in which %(2)s is the second argument.
_MACROS = (
    dict.fromkeys(_DROPPED.split(), ("*[[{", ""))
    | dict.fromkeys(_HEADINGS.split(), ("*[{", "\n\n%(3)s\n\n"))
    | dict.fromkeys(_FONTS.split(), ("{", "%(1)s"))
    | dict.fromkeys(["added", "hyperref"], ("[{", "%(2)s"))
    | dict.fromkeys(["enquote", "textquote"], ("*{", "“%(2)s”"))
    | dict.fromkeys(["maketitle", "today"], ("", ""))
    | {"lettrine": ("[{{", "%(2)s%(3)s"), "foreignlanguage": ("[{{", "%(3)s")}
    | {"replaced": ("[{{", "%(2)s"), "epigraph": ("{{", ""), "fontsize": ("{{", "")}
    | dict.fromkeys(["makebox", "framebox"], ("[[{", "%(3)s"))
    | {"parbox": ("[{{", "%(3)s"), "raisebox": ("{{", "%(2)s"), "scalebox": ("{{", "%(2)s")}
    | {"fontfamily": ("{", ""), "item": ("[", "\n\n"), "par": ("", "\n\n")}
)
_UNSEEN = """figure table tabular equation align eqnarray gather multline displaymath tikzpicture
    algorithm titlepage"""
_SETTINGS = {"minipage": "[[[{", "multicols": "{", "multicols*": "{", "spacing": "{"}
_DEFINITION = re.compile(
    r"\\(?:(?:re)?newcommand\*?\{?\\([a-zA-Z]+)\}?(?:\[(\d)\])?|def\\([a-zA-Z]+)((?:#\d){0,9}))"
    r"\{([^{}#\\%]*)(?:\\(?:xspace|ignorespaces|relax))?\}"
)
_WORD = re.compile(r"(?<!\S)[^\W\d_]{2,}[,.;:]?(?!\S)")
_REASONS = dict.fromkeys(["quote", "quotation", "displayquote", "verse"], QUOTATION)
_REASONS |= {"thebibliography": REFERENCES}


class _Writer(latex2text.LatexNodes2Text):
    def apply_simplify_repl(self, *arguments: Any, **options: Any) -> str:
        try:
            return super().apply_simplify_repl(*arguments, **options)
        except KeyError:  # a macro without its arguments, as where it is only named
            return ""


def read_latex(data: bytes, where: object) -> Prose:
    if len(data) > MOST_BYTES:
        raise Refusal("is over the limit of 3 MB for LaTeX. Save its text as .txt.")
    logging.getLogger("pylatexenc").setLevel(logging.CRITICAL)
    source = without_verbatim(clean_text(without_mojibake(decode(data, where)), where))
    body = source.split(r"\begin{document}", maxsplit=1)[-1]
    body = re.split(r"\\end\{document\}|\\endinput\b", without_switched_off(body, source))[0]
    parsing, writing = _contexts(_MACROS | _own_macros(source))
    nodes = latexwalker.LatexWalker(body, parsing).get_latex_nodes()
    writer = _Writer(writing, math_mode="remove", strict_latex_spaces=True)
    prose = Prose.of(_blocks(nodes[0], writer))
    unread = len(_WORD.findall(body)) - len(_WORD.findall(prose))
    prose = with_unread(prose, unread, "formulas, floats, notes or commands", where)
    if re.search(r"\\(input|include|subfile)\{", body):
        return prose.noting(f"{where} includes other files, which were not read.")
    return prose


def _own_macros(source: str) -> dict[str, tuple[str, str]]:
    """Return those that stand for plain words, or for nothing, as one that hides a draft does."""
    return {
        name or bare_name: ("{" * int(count or len(numbers) // 2), text)
        for name, count, bare_name, numbers, text in _DEFINITION.findall(source)
    }


def _contexts(macros: dict[str, tuple[str, str]]) -> tuple[Any, Any]:
    parsing = latexwalker.get_default_latex_context_db()
    parsed = [macrospec.MacroSpec(name, form) for name, (form, _) in macros.items()]
    settings = [macrospec.EnvironmentSpec(name, form) for name, form in _SETTINGS.items()]
    parsing.add_context_category("avgraph", parsed, settings, prepend=True)
    writing = latex2text.get_default_latex_context_db()
    unseen = [name + star for name in _UNSEEN.split() for star in ("", "*")]
    writing.add_context_category(
        "avgraph",
        [latex2text.MacroTextSpec(name, simplify_repl=text) for name, (_, text) in macros.items()],
        [latex2text.EnvironmentTextSpec(name, discard=True) for name in unseen],
        prepend=True,
    )
    return parsing, writing


def _blocks(nodes: list[Any], writer: Any) -> Iterator[Block]:
    start = 0
    for place, node in enumerate([*nodes, None]):
        reason = _REASONS.get(getattr(node, "environmentname", ""))
        if reason or node is None:
            yield _tidied(writer.nodelist_to_text(nodes[start:place]), None)
            yield _tidied(writer.nodelist_to_text(getattr(node, "nodelist", [])), reason)
            start = place + 1


def _tidied(text: str, reason: str | None) -> Block:
    """Drop the source's indents, and the space that a dropped citation leaves before a mark."""
    paragraphs = (" ".join(part.split()) for part in re.split(r"\n\s*\n", text))
    return Block(
        re.sub(r" (?=[.,;:]( |$))", "", "\n\n".join(filter(None, paragraphs)), flags=re.M), reason
    )
