"""FinDVer (Zhao et al., 2024): true and false claims, each about one filing."""

import gzip
import zlib
from collections import Counter
from pathlib import Path

from pydantic import Field

from lazarus.errors import InputError
from lazarus.eval.datasets.records import read_json_lines
from lazarus.values.base import Frozen


class LabelledClaim(Frozen):
    id: str
    #: "ie" (extraction), "numeric" or "knowledge".
    kind: str
    #: The name of its filing in the set's `filings` folder, without ".html.gz".
    doc: str = Field(pattern=r"^\w[\w .&-]*$")
    claim: str
    true: bool
    #: What some language models made of it: "entailed", "refuted", or nothing.
    peers: dict[str, str | None] = Field(default_factory=dict)


def read_claims(folder: Path) -> list[LabelledClaim]:
    """The claims in the set's `claims.jsonl`."""
    path = folder / "claims.jsonl"
    claims = list(read_json_lines(path, LabelledClaim, "FinDVer's"))
    if not claims:
        raise InputError(f"{path} holds no claims.")
    id, count = Counter(claim.id for claim in claims).most_common(1)[0]
    if count > 1:
        raise InputError(f"{path} uses the id {id!r} for more than one claim.")
    return claims


def read_filing(folder: Path, doc: str) -> bytes:
    """The HTML of a claim's filing."""
    path = folder / "filings" / f"{doc}.html.gz"
    try:
        return gzip.decompress(path.read_bytes())
    except FileNotFoundError as error:
        raise InputError(f"The filing {path} is missing.") from error
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"Cannot read {path}: {error}.") from error
