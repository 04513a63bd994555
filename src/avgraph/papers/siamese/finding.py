"""What the grid found, in a few sentences."""

import polars as pl

from avgraph.base.errors import counted
from avgraph.papers.siamese.grid import (
    ALL_COLLAPSED,
    all_collapsed,
    best_run,
    describe,
    over_seeds,
    rivals,
)
from avgraph.papers.siamese.paper_scores import PAPERS_CORPUS, TABLE_4
from avgraph.papers.siamese.published_tables import constant_score
from avgraph.papers.siamese.settings import Cell
from avgraph.reporting.tabulation import Number

SIGNIFICANT = 0.05


def finding(pairs: pl.DataFrame, metrics: pl.DataFrame, contrasts: pl.DataFrame) -> str:
    if all_collapsed(metrics):
        return ALL_COLLAPSED
    cell, _ = best_run(metrics)
    best = f"The best cell on validation is {describe(cell)} on the {Cell.named(cell).graph} graph."
    score, constant = over_seeds(metrics, cell, "test", "overall"), constant_score(pairs)
    if not score or score.value is None:
        return f"{best} There are no test pairs."
    (auc,) = contrasts.filter(cell=cell, metric="auc").rows(named=True)
    sentences = [
        best,
        f"It scores {score.value:.2f} on {counted(len(pairs.filter(split='test')), 'test pair')}, "
        f"where a constant answer scores {constant}, and its AUC is "
        f"{Number(auc['value'], 3, interval=(auc['low'], auc['high']))}.",
        f"The paper's best is {max(TABLE_4.values())}, on {PAPERS_CORPUS}.",
    ]
    others = contrasts.filter(pl.col("cell") != cell, metric="overall")
    if len(others) and not others["holm_p"].has_nulls():
        differing = (others["holm_p"] < SIGNIFICANT).sum()
        sentences.append(
            f"Of {counted(len(others), 'other cell')}, {differing or 'none'} scored measurably "
            f"otherwise (Holm's p under {SIGNIFICANT})."
        )
    close = 100 * others.filter(pl.col("cell").is_in(rivals(metrics)))["value"].to_numpy()
    if len(close):
        sentences.append(
            f"Validation can hardly tell it from {counted(len(close), 'cell')} with test scores "
            f"of {close.min():.2f} to {close.max():.2f}, so another seed or machine may pick one "
            "of those."
        )
    return " ".join(sentences)
