# The reader's network for markers, from scratch: python recipes/reader.py recipes/markers.yaml
network: markers
out: runs/markers
steps: 37000
batch_size: 12
learning_rate: 3.5e-3
decay_share: 0.7
frozen_share: 0.1
save_every: 1000
