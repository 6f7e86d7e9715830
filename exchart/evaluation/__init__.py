"""The reader, a model or a file of answers over a dataset, and the report on them."""
