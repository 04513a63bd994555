from job import job, log

from avgraph.lang.registry import read_language
from avgraph.papers.siamese.grid import ALL_COLLAPSED, all_collapsed, best_run, measured, run_folder
from avgraph.papers.siamese.model import SiameseModel
from avgraph.papers.siamese.settings import Cell, GraphRecipe

with job(snakemake) as (files, settings):
    metrics = measured(file.parent for file in files.predictions)
    cell, seed = best_run(metrics)
    if all_collapsed(metrics):
        log.warning("Note: %s Saving %s all the same, as asked.", ALL_COLLAPSED, cell)
    recipe = GraphRecipe(**settings["recipes"][Cell.named(cell).graph])
    run = run_folder(files.results, cell, seed)
    language = read_language(*files.classes)
    SiameseModel.of_run(run, recipe, language, settings["min_tokens"]).save(files.model)
