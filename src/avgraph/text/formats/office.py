"""OpenDocument text, and RTF."""

import re

from avgraph.text.formats.containers import Archive, Element, attribute, locked, name_of, parse_xml
from avgraph.text.formats.trees import BLOCK, BREAK, INLINE, SKIP, SPACE, blocks_of
from avgraph.text.formats.word import reason_for
from avgraph.text.prose import CONTENTS, REFERENCES, Block, Prose

_UNSEEN = "note annotation tracked-changes frame custom-shape placeholder hidden-text forms"
_ROLES = dict.fromkeys(_UNSEEN.split(), SKIP) | {"s": SPACE, "tab": SPACE, "line-break": BREAK}
_ROLES |= {"table-of-content": CONTENTS, "bibliography": REFERENCES, "p": BLOCK, "h": BLOCK}


def read_open_document(data: bytes, where: object) -> Prose:
    if data.lstrip().startswith(b"<"):  # the flat form
        root = parse_xml(data)
    else:
        archive, manifest = Archive(data), "META-INF/manifest.xml"
        if manifest in archive.names and b"encryption-data" in archive.read(manifest):
            raise locked()
        root = archive.xml("content.xml")
    styles = {attribute(style, "name"): style for style in root.iter("{*}style")}

    def role(element: Element) -> str:
        name = attribute(element, "style-name")
        if (style := styles.get(name)) is not None:
            if attribute(style.find("{*}text-properties"), "display") == "none":
                return SKIP
            name = name if reason_for(name) else attribute(style, "parent-style-name")
        found = _ROLES.get(name_of(element), INLINE)
        return (found == BLOCK and reason_for(name.replace("_20_", " "))) or found

    (body,) = root.iterfind("{*}body/{*}text")
    return Prose.of(blocks_of(body, role), between="\n")


def read_rtf(data: bytes, where: object) -> Prose:
    from striprtf.striprtf import rtf_to_text

    if not data.lstrip().startswith(rb"{\rtf") or not data.rstrip(b"\0 \r\n").endswith(b"}"):
        raise ValueError("not whole RTF")
    # RTF is ASCII, and names the code page of its escapes.
    text = rtf_to_text(data.decode("cp1252", "replace"), errors="replace")
    text = re.sub(r'\("https?:[^"\s]*"\)', "", text)  # the library prints where links lead
    return Prose.of([Block(text.encode("utf-16", "surrogatepass").decode("utf-16", "replace"))])
