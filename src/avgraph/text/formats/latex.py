"""LaTeX: the body's prose, without formulas, floats, notes or citations. No file is included."""

import logging
import re
from collections.abc import Iterator
from typing import Any

from pylatexenc import latex2text, latexwalker, macrospec

from avgraph.base.errors import Refusal
from avgraph.text.formats.plain import decode
from avgraph.text.prose import QUOTATION, REFERENCES, Block, Prose

MOST_BYTES = 3_000_000  # the parser is slow
_DROPPED = """cite citep citet citeauthor citeyear autocite parencite textcite footcite nocite ref
    eqref cref Cref autoref pageref label footnote thanks index url includegraphics input include
    bibliography bibliographystyle addbibresource title author date todo marginpar bibitem"""
_HEADINGS = "part chapter section subsection subsubsection paragraph subparagraph"
_UNSEEN = """figure table tabular equation align eqnarray gather multline displaymath verbatim
    lstlisting minted tikzpicture algorithm comment titlepage"""
_REASONS = dict.fromkeys(["quote", "quotation", "displayquote", "verse"], QUOTATION)
_REASONS |= {"thebibliography": REFERENCES}


def read_latex(data: bytes, where: object) -> Prose:
    if len(data) > MOST_BYTES:
        raise Refusal("is over the limit of 3 MB for LaTeX. Save its text as .txt.")
    logging.getLogger("pylatexenc").setLevel(logging.CRITICAL)
    source = decode(data, where).replace("\r\n", "\n")
    body = re.split(r"^[^%\n]*?\\begin\{document\}", source, maxsplit=1, flags=re.MULTILINE)[-1]
    parsing, writing = _contexts()
    nodes = latexwalker.LatexWalker(body.partition(r"\end{document}")[0], parsing).get_latex_nodes()
    writer = latex2text.LatexNodes2Text(writing, math_mode="remove", strict_latex_spaces=True)
    prose = Prose.of(_blocks(nodes[0], writer))
    if re.search(r"^[^%\n]*?\\(input|include)\{", body, re.MULTILINE):
        return Prose(prose, prose.cuts, [f"{where} includes other files, which were not read."])
    return prose


def _contexts() -> tuple[Any, Any]:
    parsing, writing = (
        latexwalker.get_default_latex_context_db(),
        latex2text.get_default_latex_context_db(),
    )
    arguments = dict.fromkeys(_DROPPED.split(), "*[[{") | {"href": "{{", "enquote": "*{"}
    parsed = [macrospec.MacroSpec(name, form) for name, form in arguments.items()]
    parsing.add_context_category("avgraph", parsed, prepend=True)
    texts = dict.fromkeys([*_DROPPED.split(), "maketitle", "today"], "")
    texts |= dict.fromkeys(_HEADINGS.split(), "\n\n%(3)s\n\n")
    texts |= {"href": "%(2)s", "enquote": "“%(2)s”", "item": "\n\n"}
    unseen = [name + star for name in _UNSEEN.split() for star in ("", "*")]
    writing.add_context_category(
        "avgraph",
        [latex2text.MacroTextSpec(name, simplify_repl=text) for name, text in texts.items()],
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
