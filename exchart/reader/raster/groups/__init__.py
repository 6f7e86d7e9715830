"""Groups of samples as papers draw them: dots over bars or boxes, dots round a mean line, and violins."""
