# The paper's second ablation, for recipes/cspe.py alone. It repeats the default run's first stage, so if you have
# runs/exchart-7b/cspe, evaluate that.
stages: [cspe]
output_dir: runs/exchart-7b-without-cta
