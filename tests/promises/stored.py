"""What a user can see of a data folder, read in the same way by a release and by the tests."""

import hashlib
import json

from tests.support.sites import Site

AUDIT_KEY = "the key of the fixtures' audit trail"
#: Only a stored skill explains "takings".
JARGON = "What were Nonesuch's takings in FY2024?"


def site_at(home):
    return Site(home, {"dense": False, "rerank": False, "audit_key": AUDIT_KEY})


def read_stored(site, requests):
    """The filings, reviews, keys and skills, and the audit records of these requests."""
    states = ("pending", "approved", "corrected")
    return {
        "documents": site.json("documents", "list"),
        "contents": _contents(site),
        "requests": {request: site.json("audit", "show", request) for request in requests},
        "reviews": {state: site.json("review", "list", "--state", state) for state in states},
        "corrections": list(map(json.loads, _lines(site, "review", "export"))),
        "keys": [line.split("\t") for line in _lines(site, "keys", "list")],
        "skills": site.json("skills", "list"),
        "skill history": _lines(site, "skills", "history"),
    }


def _contents(site):
    with site.corpus() as corpus:
        return {
            sha256: {
                "original": _digest(corpus.original(sha256).read_bytes()),
                "pages": _digest([page.text for page in corpus.pages(sha256)]),
                "passages": _digest([passage.text for passage in corpus.passages(sha256)]),
                "facts": _digest(
                    [
                        (table.page, cell.label, str(cell.period), float(cell.amount), cell.unit)
                        for table in corpus.tables(sha256)
                        for cell in table.cells
                    ]
                ),
                "vectors": _digest(corpus.vectors(sha256).tobytes()),
            }
            for sha256 in (filing.sha256 for filing in corpus.filings)
        }


def _lines(site, *arguments):
    return site.invoke(*arguments).stdout.splitlines()


def _digest(content):
    return hashlib.sha256(repr(content).encode()).hexdigest()[:16]
