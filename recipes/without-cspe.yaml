# The paper's first ablation, for recipes/cta.py alone: stage two, from the base model.
stages: [cta]
output_dir: runs/exchart-7b-without-cspe
