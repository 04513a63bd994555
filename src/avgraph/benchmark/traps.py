"""Changes to a case's texts that say nothing of their authors, and so should mislead no method."""

import random
import re
import textwrap
from collections.abc import Callable

from avgraph.corpus.records import Case

CODE_CHARACTERS, GERMAN_SHARE, DRAFT_SHARE = 800, 1 / 7, 0.8
_NAMES = "count total row item size path index value left right node key queue limit step".split()
_CODE = (
    "for ({a} = 0; {a} < {b}.length; {a}++) {{ {c} += {b}[{a}] * {n}; }}",
    "if {a} is None or {b} not in {c}:\n    return {b}",
    "{a}_{b} = [{c} for {c} in {a} if {c} > {n}]",
    "def get_{a}({b}, {c}={n}):\n    # Return the {a} of this {b}, or None if it has no {c}.",
    "# The {a} must be set before we read the {b}, since it can change the {c}.",
    'raise ValueError("the {a} is too large for this {b}")',
    "while {a} and not {b}:\n    {c} = {a}.pop()",
)
# A German sentence takes one phrase from each line.
_GERMAN = (
    "Gestern|Am Morgen|Nach dem Essen|Im letzten Winter|Trotzdem|Vor einer Woche|Zum Glück|Danach",
    "hat|hatte",
    "mein Bruder|die Nachbarin|unser Lehrer|eine Freundin|der alte Gärtner|ihre Tochter|niemand",
    "in der Küche|am Bahnhof|ohne Hilfe|auf dem Markt|mit viel Mühe|noch einmal|hinter dem Haus",
    "den Schlüssel|ein Fahrrad|die Rechnung|zwei Briefe|das Werkzeug|einen Korb|die Zeitung",
    "gesucht|gefunden|vergessen|abgeholt|verkauft|versteckt|gebraucht|bekommen",
)
_NOTICE = (
    "This copy comes from a reading room that keeps it for study. You may print it or lend it, but "
    "not sell it, and these lines must stay with it. Tell the keepers of any mistake that you find."
)


def sprung(trap: str, case: Case) -> Case:
    """A text changes alike wherever it stands, so a case and its control keep their known side."""
    if trap == "drafts":
        first = case.known[0]
        return Case((first, _draft(first, 1), _draft(first, 2)), case.questioned)
    change = _CHANGES[trap]
    *known, questioned = (change(t, random.Random(t)) for t in (*case.known, case.questioned))
    return Case(tuple(known), questioned)


def _sentences(text: str) -> list[str]:
    return re.split(r"(?<=[.?!])(?=\s)", text)


def _draft(text: str, number: int) -> str:
    sentences = _sentences(text)
    places = range(len(sentences))
    kept = random.Random(f"{number}{text}").sample(places, round(DRAFT_SHARE * len(places)))
    return "".join(sentences[place] for place in sorted(kept)).strip()


def _inserted(text: str, passage: str, generator: random.Random) -> str:
    sentences = _sentences(text)
    sentences.insert(generator.randint(1, len(sentences)), f"\n\n{passage}\n\n")
    return "".join(sentences).strip()


def _with_code(text: str, generator: random.Random) -> str:
    code = ""
    while len(code) < CODE_CHARACTERS:
        a, b, c = generator.sample(_NAMES, 3)
        code += generator.choice(_CODE).format(a=a, b=b, c=c, n=generator.randrange(2, 99)) + "\n"
    return _inserted(text, code.strip(), generator)


def _with_german(text: str, generator: random.Random) -> str:
    passage = ""
    while len(passage) < GERMAN_SHARE * (len(text) + len(passage)):
        passage += " ".join(generator.choice(line.split("|")) for line in _GERMAN) + ". "
    return _inserted(text, passage.strip(), generator)


def _with_quoted_mail(text: str, generator: random.Random) -> str:
    words = " ".join(generator.choices(_NOTICE.split(), k=120))
    quoted = textwrap.indent(textwrap.fill(words), "> ")
    return f"{text}\n\nOn Tue, 3 Mar 2020 at 09:15, Office <office@example.org> wrote:\n{quoted}"


def _with_reference_list(text: str, generator: random.Random) -> str:
    lines = [text, "", "References"]
    for year in generator.sample(range(1960, 2020), 10):
        title = " ".join(generator.sample(_NAMES, 6)).capitalize()
        lines.append(f"Ash, B., & Elm, K. ({year}). {title}. Journal of Walks, 3(2), 1-20.")
    return "\n".join(lines)


_CHANGES: dict[str, Callable[[str, random.Random], str]] = {
    "lower_case": lambda text, _: text.lower(),
    "no_marks": lambda text, _: re.sub(r"[^\w\s]", " ", re.sub("['’]", "", text)),
    "code": _with_code,
    "german": _with_german,
    "quoted_mail": _with_quoted_mail,
    "reference_list": _with_reference_list,
    "notice": lambda text, _: f"{text}\n\n{_NOTICE}",
}
