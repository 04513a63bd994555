"""What TeX would skip, or read by other rules, goes before the parser sees it."""

import re

_VERBATIM = "verbatim Verbatim lstlisting minted alltt comment filecontents CCSXML".split()
_CONDITIONAL = re.compile(
    r"\\(?:newif\s*\\if[a-zA-Z]+|if0|if[a-zA-Z]*+(?!\{)|(?:else|fi)\b|[^a-z])"
)


def without_verbatim(source: str) -> str:
    """In code and addresses, % and $ are plain characters. A comment keeps only its sign."""
    unseen = "|".join([*_VERBATIM, *re.findall(r"\\excludecomment\{(\w+)\}", source)[:100]])
    return re.sub(
        rf"""(?P<comment>%)[^\n]*
        | \\begin\s*\{{(?P<name>(?:{unseen})\*?)\}} .*? (?:\\end\s*\{{(?P=name)\}}|\Z)
        | \\(?:url|path|href|nolinkurl|lstinline) (?:\[[^]\n]{{0,200}}\])? \{{[^{{}}]*\}}
        | \\(?:verb\*?|lstinline|url) (?:\[[^]\n]{{0,200}}\])?
          (?P<mark>[^\w\s{{])[^\n]{{0,500}}?(?P=mark)
        | (?P<escape>\\[^a-zA-Z])""",
        lambda found: found["comment"] or found["escape"] or "{}",
        source,
        flags=re.VERBOSE | re.DOTALL,
    )


def without_switched_off(body: str, source: str) -> str:
    """Follow \\iffalse and the document's own switches. Any other test keeps both its branches."""
    values = {r"\iffalse": False, r"\if0": False, r"\iftrue": True}
    values |= dict.fromkeys(re.findall(r"\\newif\s*(\\if[a-zA-Z]+)", source), False)
    for name, value in re.findall(r"\\([a-zA-Z]{1,40})(true|false)\b", source):
        if name != "if" and rf"\if{name}" in values:
            values[rf"\if{name}"] = value == "true"
    kept, reached = [], 0
    branches: list[bool | None] = []
    off = 0  # how many of the open branches are
    for found in _CONDITIONAL.finditer(body):
        name = found[0]
        if name in (r"\else", r"\fi") and branches:
            was_off, closed = off, branches.pop()
            off -= closed is False
            opened = [None if closed is None else not closed] if name == r"\else" else []
        elif name.startswith(r"\if") and name != r"\iff":
            was_off, opened = off, [values.get(name)]
        else:
            continue
        if not was_off:
            kept.append(body[reached : found.start()])
        branches += opened
        off += opened == [False]
        reached = found.end()
    return "{}".join([*kept, "" if off else body[reached:]])
