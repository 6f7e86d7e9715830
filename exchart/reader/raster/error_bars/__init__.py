"""Error bars and the whiskers of boxes are followed from their marks."""
