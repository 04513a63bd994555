"""Write the docs' tables from the workflow's results.

A table stands between two comments. The first names a CSV file, the rows to keep and the columns:

    <!-- results/english/tables/benchmark.csv method=builtin,builtin_named: corpus auc -->
    <!-- end -->

A table whose file is absent stays as it is, so the experiments can run one by one.
"""

import csv
import re
import sys
from pathlib import Path

BLOCK = re.compile(r"(<!-- (\S+\.csv)([^:>]*): ([^>]*) -->\n).*?(?=<!-- end -->)", re.DOTALL)
SHARES = ("decided", "declined", "false_same", "false_different")
TITLES = {"auc": "AUC", "cllr": "Cllr", "false_same_in": "in", "false_different_in": "in"}


def cell(row: dict[str, str], column: str) -> str:
    if not row[column]:
        return "–"
    if column in SHARES:
        return f"{float(row[column]):.1%}"
    if row.get(f"{column} low"):
        return f"{row[column]} [{row[f'{column} low']}, {row[f'{column} high']}]"
    return row[column].replace("|", r"\|")


def table(file: Path, conditions: list[str], columns: list[str]) -> str:
    with file.open(encoding="utf-8", newline="") as lines:
        rows = list(csv.DictReader(lines))
    for condition in conditions:
        column, _, values = condition.partition("=")
        wanted = values.split(",")  # with _ for a space
        rows = [row for row in rows if row[column].replace(" ", "_") in wanted]
    if not rows:
        sys.exit(f"{file} has no row with {' '.join(conditions)}.")
    answered = [row for row in rows if not row.get("failure")]
    grid = [
        [TITLES.get(column, column.replace("_", " ").capitalize()) for column in columns],
        ["---"] * len(columns),
        *([cell(row, column) for column in columns] for row in answered),
    ]
    remarks = [rows[0]["Caveat"]] if "Caveat" in rows[0] else []
    remarks += [
        f"- No answers from `{row['method']}` for {row['corpus']}: {row['failure']}"
        for row in rows
        if row.get("failure")
    ]
    parts = ["\n".join(f"| {' | '.join(line)} |" for line in grid), "\n".join(remarks)]
    return "\n" + "".join(f"{part}\n\n" for part in parts if part)


def filled(block: re.Match[str]) -> str:
    opening, file, conditions, columns = block.groups()
    if not Path(file).exists():
        print(f"{file} is absent, so its table stays.", file=sys.stderr)
        return block[0]
    return opening + table(Path(file), conditions.split(), columns.split())


if __name__ == "__main__":
    for page in map(Path, sys.argv[1:]):
        page.write_text(BLOCK.sub(filled, page.read_text("utf-8")), "utf-8")
