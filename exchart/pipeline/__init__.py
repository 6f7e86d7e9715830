"""From files to charts: one at a time, or a batch that can be resumed."""
