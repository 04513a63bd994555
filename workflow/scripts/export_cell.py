from job import job

from avgraph.lang.registry import read_language
from avgraph.papers.siamese.grid import best_run, measured, run_folder
from avgraph.papers.siamese.model import SiameseModel
from avgraph.papers.siamese.settings import Cell, GraphRecipe

with job(snakemake) as (files, settings):
    runs = [weights.parent for weights in files.weights]
    cell, seed = best_run(measured(runs))
    recipe = GraphRecipe(**settings["recipes"][Cell.named(cell).graph])
    run = run_folder(runs[0].parents[2], cell, seed)
    language = read_language(*files.classes)
    SiameseModel.of_run(run, recipe, language, settings["min_tokens"]).save(files.model.parent)
