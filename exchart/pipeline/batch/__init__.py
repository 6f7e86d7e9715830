"""Reading many files, a job for each picture or page."""
