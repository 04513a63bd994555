"""OpenDocument text, zipped or flat."""

import re

from avgraph.text.doubts import with_unread
from avgraph.text.formats.containers import Archive, Element, attribute, locked, name_of, parse_xml
from avgraph.text.formats.styles import reason_for
from avgraph.text.formats.trees import BLOCK, BREAK, INLINE, SKIP, SPACE, blocks_of, words_in
from avgraph.text.prose import CONTENTS, REFERENCES, Prose

_UNSEEN = "note annotation tracked-changes frame custom-shape placeholder hidden-text forms"
_ROLES = dict.fromkeys(_UNSEEN.split(), SKIP) | {"s": SPACE, "tab": SPACE, "line-break": BREAK}
_ROLES |= {"table-of-content": CONTENTS, "bibliography": REFERENCES, "p": BLOCK, "h": BLOCK}
_PICTURE = re.compile(rb"(?<=:binary-data>)[A-Za-z0-9+/=\s]++(?=</)")


def read_open_document(data: bytes, where: object) -> Prose:
    if data[:100].lstrip(b"\xef\xbb\xbf \r\n").startswith(b"<"):  # the flat form
        root = parse_xml(_PICTURE.sub(b"", data))
    else:
        archive, manifest = Archive(data), "META-INF/manifest.xml"
        if manifest in archive.names and b"encryption-data" in archive.read(manifest):
            raise locked()
        root = archive.xml("content.xml")
    styles = {attribute(style, "name"): style for style in root.iter("{*}style")}

    def role(element: Element) -> str:
        if _is_hidden(element):
            return SKIP
        name = attribute(element, "style-name")
        if (style := styles.get(name)) is not None:
            if attribute(style.find("{*}text-properties"), "display") == "none":
                return SKIP
            name = name if reason_for(name) else attribute(style, "parent-style-name")
        found = _ROLES.get(name_of(element), INLINE)
        return (found == BLOCK and reason_for(name.replace("_20_", " "))) or found

    (body,) = root.iterfind("{*}body/{*}text")
    prose = Prose.of(blocks_of(body, role), between="\n")
    boxed = words_in(body.iter("{*}text-box", "{*}custom-shape"))
    return with_unread(prose, boxed, "text boxes", where)


def _is_hidden(element: Element) -> bool:
    """Where a condition hides text, the file records what it last came to."""
    if (name := name_of(element)) == "section":
        always = attribute(element, "display") == "none"
        return always or attribute(element, "is-hidden") == "true"
    return name == "p" and attribute(element.find("{*}hidden-paragraph"), "is-hidden") == "true"
