"""Characters and monsters: one kind of creature, with a sheet and a state."""
