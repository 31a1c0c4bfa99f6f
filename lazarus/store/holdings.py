"""A filing as each collection holds it, and as a caller with several collections sees it.

The bytes, pages and passages of a filing are shared. Its name, its identity and its dated
figures depend on what was supplied with it, so each collection has its own.
"""

from collections import defaultdict
from collections.abc import Sequence

from sqlalchemy import Connection, select

from lazarus.store import schema
from lazarus.values.filing import READER_VERSION, Filing

#: One filing, once for each collection that holds it, in the order that they added it.
Holdings = Sequence[Filing]


def changed_since(connection: Connection, version: int) -> dict[str, Holdings]:
    """The holdings of each filing that changed after this version of the corpus."""
    members = schema.memberships.c
    query = (
        select(schema.filings, *members["collection", "name", "identity", "warnings", "reader"])
        .join(schema.memberships)
        .where(schema.filings.c.version > version)
        .order_by(members.joined, members.collection)
    )
    found = defaultdict(list)
    for row in connection.execute(query):
        fields = row._asdict() | row.identity | {"collections": [row.collection]}
        fields["stale"] = row.reader < READER_VERSION
        found[row.sha256].append(Filing.model_validate(fields))
    return dict(found)


def leading(holdings: Holdings) -> Filing:
    """The holding that speaks for several: the earliest that knows the company and the year."""
    return max(holdings, key=lambda held: (bool(held.company), bool(held.fiscal_year)))


def merged(holdings: Holdings) -> Filing:
    """The leading holding, with the collections of all and all their names for the company."""
    lead = leading(holdings)
    if len(holdings) == 1:
        return lead
    names = (name for held in (lead, *holdings) for name in (held.company, *held.aliases))
    aliases = tuple(name for name in dict.fromkeys(names) if name and name != lead.company)
    collections = tuple(sorted(held.collections[0] for held in holdings))
    stale = any(held.stale for held in holdings)
    return lead.model_copy(update={"aliases": aliases, "collections": collections, "stale": stale})
