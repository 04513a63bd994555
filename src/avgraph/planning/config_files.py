"""Config files as people save them, merged into one mapping."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import yaml

from avgraph.base.errors import AvgraphError
from avgraph.text.formats.plain import decode


class _Loader(yaml.SafeLoader):
    """Refuses a repeated key, of which YAML would silently keep the last."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        lines: dict[str, int] = {}
        for key, _ in node.value:
            name = str(key.value)
            if name in lines:
                raise yaml.MarkedYAMLError(
                    problem=f"`{name}` is also on line {lines[name]}", problem_mark=key.start_mark
                )
            lines[name] = key.start_mark.line + 1
        return super().construct_mapping(node, deep)


def read_config(path: Path) -> dict[str, Any]:
    text = decode(path.read_bytes(), path)
    try:
        if path.suffix == ".json":  # YAML allows no tabs where JSON does
            text = text.replace("\t", " ")
        config = yaml.load(text, _Loader)
    except yaml.YAMLError as error:
        raise AvgraphError(_explained(error, path, text.split("\n"))) from None
    if config is not None and not isinstance(config, dict):
        raise AvgraphError(f"{path} holds no settings. Write one on each line, as `seed: 1`.")
    return config or {}


def _explained(error: yaml.YAMLError, path: Path, lines: list[str]) -> str:
    if not isinstance(error, yaml.MarkedYAMLError) or not error.problem_mark:
        return f"{path} is not YAML ({str(error).splitlines()[0]}). Save it as plain text."
    number = error.problem_mark.line
    if "is also on line" in str(error.problem):
        cure = "Join the two."
    elif "\\" in lines[number]:
        cure = "Put a Windows path in single quotes, or write it with /."
    else:
        cure = "Check the quotes and brackets, and indent with spaces."
    return f"{path}, line {number + 1}: {error.problem}. {cure}"


def merged(layers: Iterable[Mapping[str, Any]]) -> dict[str, Any]:
    """Later layers win. Sections merge, and an empty one changes nothing."""
    result: dict[str, Any] = {}
    for layer in layers:
        for key, value in layer.items():
            if isinstance(result.get(key), Mapping) and isinstance(value, Mapping | None):
                value = merged([result[key], value or {}])
            result[key] = value
    return result


def refuse_repeated_options(arguments: Sequence[str]) -> None:
    """Snakemake would silently keep the last."""
    names = [argument.partition("=")[0].removesuffix("s") for argument in arguments]
    for option, values in (("--configfile", "a.yaml b.yaml"), ("--config", "a=1 b=2")):
        if names.count(option) + names.count("-C") * (option == "--config") > 1:
            raise AvgraphError(f"{option} is given twice. Give it once, as: {option} {values}")
