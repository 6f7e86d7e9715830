"""Training: the reader's network."""
