"""English's closed classes of words, as `split_words` keys them. They give a sentence its shape."""


def _words(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


AUXILIARIES = _words(
    """am is are was were be been being do does did doing done has have had having can could will
    would shall should may might must isnt arent wasnt werent dont doesnt didnt hasnt havent cant
    wont"""
)
#: The asker and the asked: what is said of them is not said of the company.
SPEAKERS = _words("i me my we our you your let")
PRONOUNS = _words("it its they them their he she his her this that these those there here itself")
DETERMINERS = _words("a an the some any all each every both such own same no not only just")
PREPOSITIONS = _words(
    """of in for from on at by to with as into onto upon within during between across through thru
    throughout about around out up off back along among amongst via since until toward under after
    before behind inside re"""
)
QUESTION_WORDS = _words("what whats which who whom whose how when where why whether")
#: Each starts a clause of its own.
CONJUNCTIONS = _words("so because cause coz but though although despite while unless if then")
FUNCTION_WORDS = (
    AUXILIARIES | SPEAKERS | PRONOUNS | DETERMINERS | PREPOSITIONS | QUESTION_WORDS | CONJUNCTIONS
)


def is_function_word(word: str) -> bool:
    """ "Anything" and "something" are among them."""
    return word.lower().removesuffix("thing") in FUNCTION_WORDS
