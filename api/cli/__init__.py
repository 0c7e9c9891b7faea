"""The `copydesk` command: a module for each subcommand."""
