"""Stage two, chart-table alignment: `accelerate launch recipes/cta.py [--config X.yaml] [FLAGS]`.

The model goes on from stage one's result and learns to write a chart's table. Give it the options that
recipes/cspe.py had. Run it again to resume. See docs/training.md.
"""

from exchart.training.finetune import main

if __name__ == "__main__":
    main("cta")
