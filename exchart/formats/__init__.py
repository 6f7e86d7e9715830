"""Pictures and templates in; overlays out."""
