"""Figures in running text: what each is, and for when. A filing and an answer are read alike."""

from lazarus.corpus.sentences.facts import facts_in_sentences, without_sentence_tables
from lazarus.corpus.sentences.naming import direction_of
from lazarus.corpus.sentences.reader import read_figures
from lazarus.corpus.sentences.resolving import period_of
from lazarus.corpus.sentences.running_text import FilingSentence, sentences_of
from lazarus.corpus.sentences.stated import StatedFigure, Undated
from lazarus.corpus.sentences.vocabulary import basis_of

__all__ = [
    "FilingSentence",
    "StatedFigure",
    "Undated",
    "basis_of",
    "direction_of",
    "facts_in_sentences",
    "period_of",
    "read_figures",
    "sentences_of",
    "without_sentence_tables",
]
