"""Verifying and correcting charts in the browser: a local server, its page, and the edits that it makes."""
