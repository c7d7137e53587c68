"""Characters: their sheets and their state, and the party."""
