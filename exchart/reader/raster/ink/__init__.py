"""What the picture itself shows plainly, without a network: straight strokes, bands and flat fills."""
