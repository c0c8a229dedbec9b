"""How much each kind of evidence counts for an unlisted word, in log-odds.

Direction is positive against negative; charge is sentiment against neutral.
"""

CHARGE_BY_LENGTH = (-2.0, -1.8, -1.8, -0.6)
"""For words of one character, two, three, and four or more."""
CHARGE_OF_DIRECTION = 0.5
CLEAREST_DIRECTION = 6.0

# The pairs are (direction, charge). Each multiplies a value from -1 to 1, or for charge its size.
RULE = (16.0, 24.0)
PARTS = (2.0, 1.0)
SYNONYMS = (5.0, 6.0)
EMBEDDING = (7.0, 0.0)
CORPUS = (3.0, 0.0)

NEUTRAL_PART_CHARGE = -0.5
NEUTRAL_SYNONYMS_CHARGE = -1.5
WRITTEN_MORPHEME_CHARGE = 6.0
ASKED_CHARGE, RUNNING_TEXT_CHARGE = 0.5, -0.7
GRADED_CHARGE, UNGRADED_NOUN_CHARGE = 6.0, -1.2
"""The first multiplies the share of a word's uses that follow a degree word: qualities do, and things do not."""
