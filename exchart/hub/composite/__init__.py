"""The optional configuration of both training sets: statistical and layered charts (the paper's section 8.1)."""
