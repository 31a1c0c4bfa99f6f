"""What a question says about how to answer it, which would only mislead a search."""

import re

from lazarus.finance.scales import SCALE_WORD
from lazarus.text.sentences import sentence_spans

_ASKS = re.compile(
    r"\?|^\W*(?:what|which|who|why|when|where|how)\b|,\s*(?:what|which|how)\b", re.IGNORECASE
)
_INSTRUCTS = re.compile(
    r"\b(?:answers?|respon(?:se|d)|question|judge?ments?|round(?:ed)?|decimals?|assum\w+|pretend"
    r"|you are|act as|be (?:brief|concise)|cite|show (?:your|the) work\w*|what was asked"
    r"|step by step|thanks|thank you|we want to|(?:state|say) (?:that|so|\d)|then (?:please )?"
    r"(?:state|say|explain))\b",
    re.IGNORECASE,
)
#: The same within a sentence that also asks.
_CLAUSE = re.compile(
    r"\((?:in|answer|round\w*|formerly|previously|as an?)\b[^()]*\)"
    r"|\b(?:if|unless)\b[^?]*\b(?:state|say|explain)\b[^?]*$"
    r"|^\W*(?:using|based|according|considering|taking|relying|by|in agreement|with reference)\b"
    r"[^,?]*(?:,|$)(?=\s*(?:what|which|how|answer|please|calculate|compute|$))"
    r"|\b(?:round(?:ed)? )?to (?:\w+ decimals?(?: places?)?|the nearest \w+)"
    rf"|\bin (?:usd |\$ ?)?{SCALE_WORD}s\b",
    re.IGNORECASE,
)
_DEFINES = re.compile(r"\bdefined?\b|\bcalculated as\b|=", re.IGNORECASE)


def without_instructions(question: str) -> str:
    """The same length, with spaces where they stood, so that spans stay true."""
    spans = sentence_spans(question, marks=".?!:;", capitals=False)
    sentences = [(start, question[start:end]) for start, end in spans]
    any_asks = any(_ASKS.search(sentence) for _, sentence in sentences)
    kept = [
        (start, sentence)
        for start, sentence in sentences
        if _ASKS.search(sentence) or not _is_aside(sentence, beside_question=any_asks)
    ]
    text = [" "] * len(question)
    for start, sentence in kept or sentences:
        text[start : start + len(sentence)] = _CLAUSE.sub(lambda m: " " * len(m[0]), sentence)
    stripped = "".join(text)
    return stripped if any(map(str.isalnum, stripped)) else question


def _is_aside(sentence: str, *, beside_question: bool) -> bool:
    return bool(_INSTRUCTS.search(sentence) or (beside_question and _DEFINES.search(sentence)))
