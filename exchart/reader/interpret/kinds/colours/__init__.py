"""Values that are drawn as colours: heat maps, and dots on a colour scale."""
