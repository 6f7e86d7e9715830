# Go on from the weights that ship. To train afresh, leave out `start` and set the learning rate to 2.0e-3.
# The options are the fields of exchart.training.reader.ReaderConfig.
out: runs/reader
start: exchart/reader/raster/weights/reader.onnx
steps: 25000
learning_rate: 1.0e-3
decay_share: 0.55
# To mix in the charts of real tools, which docs/real-tools.md lists with what they need:
# real_share: 0.4
