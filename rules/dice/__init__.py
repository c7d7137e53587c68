"""Dice in three steps: read a line, then roll it or count its odds."""
