"""The raster front end: networks and OCR find what a picture draws."""
