# The reader's network for markers, from scratch: python recipes/reader.py recipes/markers.yaml
network: markers
out: runs/markers
steps: 7500
batch_size: 8
learning_rate: 5.0e-3
decay_share: 0.7
frozen_share: 0.1
save_every: 250
