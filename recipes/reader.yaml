# Go on from the newer of the weights that ship. To train afresh, leave out `start` and set the learning rate to 2.0e-3.
# The options are the fields of exchart.training.reader.ReaderConfig.
out: runs/reader
start: exchart/reader/raster/weights/second-reader.onnx
steps: 8700
learning_rate: 6.0e-4
decay_share: 0.7
# To mix in the charts of real tools, which docs/real-tools.md lists with what they need:
# real_share: 0.25
# real_count: 1200
