"""What each subcommand takes. Every run imports these, so they import nothing heavy."""
