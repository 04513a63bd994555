from job import job
from safetensors.numpy import load_file

from avgraph.evaluation.frames import read_frame
from avgraph.evaluation.grid import best_run, run_folder
from avgraph.siamese.model import Description, SiameseModel

with job(snakemake) as (files, settings):
    cell, seed = best_run(read_frame(files.metrics))
    weights = run_folder(files.metrics.parent, cell, seed) / "weights.safetensors"
    labels = settings.pop("reduced_labels")[cell.graph]
    about = Description(cell=cell, reduced_labels=labels, **settings)
    SiameseModel.of(about, load_file(weights)).save(files.model)
