"""Playing a fight many times, by the same rules as at the table, to say how it may go."""
