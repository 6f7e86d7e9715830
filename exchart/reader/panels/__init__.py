"""A picture of several charts is cut into its panels."""
