"""How large a roll may be. Any roll within these can be made."""

CHARACTERS = 500
DEPTH = 20
DICE = 1_000
SIDES = 1_000
NUMBER = 1_000_000
STAGES = 200
CARDS = 20
EXPLOSIONS = 20
