# Go on from the weights that ship. Without `start`, and at a learning rate of 2.0e-3, this is the run that made them.
# The options are the fields of exchart.training.reader.ReaderConfig.
out: runs/reader
start: exchart/reader/reader.onnx
steps: 25000
learning_rate: 1.0e-3
decay_share: 0.55
