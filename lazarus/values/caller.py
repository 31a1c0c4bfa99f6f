"""Who is asking, and what they may see."""

from dataclasses import dataclass
from typing import Literal

Role = Literal["reader", "reviewer", "admin"]
DEFAULT_COLLECTION = "default"


@dataclass(frozen=True, slots=True)
class Caller:
    name: str
    role: Role
    #: None means every collection.
    collections: frozenset[str] | None = None


#: Whoever can open the data folder: the command line, Python, or a keyless loopback server.
OWNER = Caller("local", "admin")
#: Evaluation runs. Their answers are recorded like any others, but wait for no reviewer.
EVALUATOR = Caller("evaluation", "admin")
#: Reruns of a recorded answer, which likewise wait for no reviewer.
REPLAYER = Caller("replay", "admin")
