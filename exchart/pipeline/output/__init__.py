"""The output folder: its files, its ledger, its summary, and the corrections that people save in it."""
