"""Find what in a text is not its author's. Where a rule is unsure, the words stay."""

from avgraph.text.apparatus import apparatus_cuts
from avgraph.text.furniture import furniture_cuts, line_number_cuts
from avgraph.text.gutenberg import gutenberg_cuts
from avgraph.text.lines import lines_of
from avgraph.text.mail_parts import mail_cuts
from avgraph.text.mending import with_whole_words
from avgraph.text.program_code import code_cuts
from avgraph.text.prose import Messages, Prose


def own_words(text: str, keep_all: bool = False) -> Prose:
    if isinstance(text, Messages) and not keep_all:
        return text
    prose = text if isinstance(text, Prose) else Prose(text)
    if keep_all or not prose.cuts:  # mending would move the cuts that a reader has made
        prose = Prose(with_whole_words(prose), notes=prose.notes)
    if keep_all:
        return prose
    lines = lines_of(prose)
    furniture = list(furniture_cuts(prose, lines))
    starts = {cut.start for cut in furniture}
    body = [line for line in lines if line.start not in starts] or lines
    additions = [*furniture, *line_number_cuts(lines), *gutenberg_cuts(prose, lines)]
    return prose.without([*additions, *mail_cuts(body), *apparatus_cuts(body), *code_cuts(body)])
