"""The `hearts` command. Each module here is one subcommand."""
