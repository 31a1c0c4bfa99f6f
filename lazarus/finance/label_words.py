"""The stems that many companies' tables have in their labels. Another word seldom names a line.

benchmarks/fit_confidence.py writes the list.
"""

from lazarus.text.vocabulary import read_words

LABEL_WORDS = read_words(__package__, "label_words.txt")
