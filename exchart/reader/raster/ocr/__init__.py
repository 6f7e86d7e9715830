"""The lines of text in a picture are found, cut out and read."""
