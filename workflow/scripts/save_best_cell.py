from job import job
from safetensors.numpy import load_file

from avgraph.corpus.frames import read_frame
from avgraph.papers.siamese.grid import best_run, run_folder
from avgraph.papers.siamese.model import Description, SiameseModel

with job(snakemake) as (files, settings):
    cell, seed = best_run(read_frame(files.metrics))
    weights = run_folder(files.metrics.parent, cell, seed) / "weights.safetensors"
    labels = settings.pop("reduced_labels")[cell.graph]
    about = Description(
        cell=cell, reduced_labels=labels, widths=settings["training"]["widths"], **settings
    )
    SiameseModel.of(about, load_file(weights)).save(files.model)
