"""The `exchart` command: a thin module per subcommand."""
