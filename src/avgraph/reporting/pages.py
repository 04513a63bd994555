"""Fill HTML templates. Every value is escaped, and pictures are embedded."""

import base64
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined


def fill(template: str, **values: Any) -> str:
    environment = Environment(
        loader=PackageLoader("avgraph.reporting", "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["png"] = lambda data: (
        "data:image/png;base64," + base64.b64encode(data).decode()
    )
    return environment.get_template(template).render(values)
