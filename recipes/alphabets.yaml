# The reader's network for Cyrillic and Greek, from scratch: python recipes/reader.py recipes/alphabets.yaml
network: alphabets
out: runs/alphabets
steps: 1600
batch_size: 32
learning_rate: 4.0e-3
weight_decay: 0.1
warm_up_steps: 30
decay_share: 0.5
frozen_share: 0.1
save_every: 200
