# The reader's recogniser of numbers, from scratch: python recipes/reader.py recipes/numerals.yaml
network: numerals
out: runs/numerals
steps: 16000
batch_size: 48
learning_rate: 3.0e-3
decay_share: 0.7
frozen_share: 0.1
save_every: 1000
