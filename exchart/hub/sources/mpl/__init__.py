"""matplotlib figures. All of this runs in the script's own process."""
