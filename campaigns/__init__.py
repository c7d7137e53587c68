"""Campaigns, seats, the event log, live updates and rolls."""
