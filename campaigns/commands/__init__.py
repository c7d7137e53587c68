"""Commands are the only writers. Each runs under its campaign's lock, and adds to the log."""
