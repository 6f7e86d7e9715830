"""Stage one, coordinate system perception enhancement: `accelerate launch recipes/cspe.py [--config X.yaml] [FLAGS]`.

The model learns to read the coordinates of a lone mark. With no options this is the paper's run, which needs GPUs;
`--config recipes/smolvlm-cpu.yaml` needs none. Run it again to resume. See docs/training.md.
"""

from exchart.training.finetune import main

if __name__ == "__main__":
    main("cspe")
