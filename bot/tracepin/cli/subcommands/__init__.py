"""One module for each subcommand, with its `run`. Each is imported only when it runs."""
