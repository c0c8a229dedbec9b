"""The errors that lexc raises on purpose. Their messages are written for users."""


class LexcError(Exception):
    """Something that the user can put right."""


class InputError(LexcError):
    """A corpus, word list, thesaurus, vector file or setting cannot be used."""


class LexiconFileError(LexcError):
    """A compiled lexicon is damaged, foreign or too new."""
