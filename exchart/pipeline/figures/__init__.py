"""Reading one file: its pages, their figures, and each panel's chart."""
