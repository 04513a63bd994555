"""The fields of a format 1 model, as format 2 would have written them."""

from typing import Any

# Format 1 used the standard English tagger, and recorded no checksum of it.
LANGUAGE = {"code": "en", "tagger": {"sha256": None}}
_ADDED: dict[str, dict[str, Any]] = {
    "siamese": {"training": {"edge_scale": 1}},
    "attribution": {"parser_sha256": None},
}


def upgraded(fields: dict[str, Any]) -> dict[str, Any]:
    """A verifier's design has changed too, so verifier.py assembles it."""
    if "description" in fields:
        description = {k: v for k, v in fields["description"].items() if k != "treatment"}
        return fields | {
            "description": description | {"language": LANGUAGE} | _ADDED[fields["kind"]]
        }
    return fields
