"""What manifests and admins said of a filing, kept apart so that it outlasts each reading."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from lazarus.corpus.identity import Identified
from lazarus.corpus.identity.names import name_key
from lazarus.corpus.ingest.manifest import reconcile, stated_in, with_aliases
from lazarus.values.filing import Identity, Page, Supplied

_OF_THE_COMPANY = ("company", "ticker", "cik")
_OF_THE_PERIOD = ("period_end", "fiscal_year", "fiscal_quarter")


def apply_supplied(found: Identity, supplied: Supplied) -> Identity:
    filled = {k: v for k, v in stated_in(supplied.filled).items() if getattr(found, k) is None}
    forced = stated_in(supplied.forced)
    identity = found.model_copy(update=filled | forced)
    if identity.is_periodic and "form" in forced and not identity.base_form.startswith("10-Q"):
        identity = identity.model_copy(update={"fiscal_quarter": None})
    return with_aliases(identity, supplied.filled.aliases)


def with_entry(
    supplied: Supplied, identity: Identity, entry: Identity | None, force: bool
) -> tuple[Supplied, list[str]]:
    """What is supplied once a manifest's row is taken in, and where the row disagrees."""
    if entry is None:
        return supplied, []
    after, notes = reconcile(identity, entry, force)
    taken = {name: getattr(after, name) for name in stated_in(entry)}
    aliases = tuple(filter(None, (*supplied.filled.aliases, entry.company, *entry.aliases)))
    filled = taken | stated_in(supplied.filled) | {"aliases": tuple(dict.fromkeys(aliases))}
    forced = supplied.forced.model_copy(update=taken if force else {})
    return Supplied(filled=Identity(**filled), forced=forced), notes


def with_correction(supplied: Supplied, values: Mapping[str, Any]) -> Supplied:
    """A corrected company does not keep the ticker and CIK that were supplied for the wrong one."""
    cleared = dict.fromkeys(_OF_THE_COMPANY) if "company" in values else {}
    return Supplied(
        filled=supplied.filled.model_copy(update=cleared),
        forced=supplied.forced.model_copy(update=cleared | dict(values)),
    )


def inherited(former: Identity, found: Identified, pages: Sequence[Page]) -> Supplied:
    """Work out what was supplied with a filing that reader 0 stored, which kept no record of that.

    A former value that differs from today's reading was supplied, unless it is of a kind that
    reader 0 got wrong: a name that the filing prints, a quarter, a transition report, a proxy.
    """
    read, text = found.identity, " ".join(word for page in pages for word in page.text.split())

    def is_printed(name: str) -> bool:
        return bool(re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text))

    misread = {*found.disputes, *_misread_period(former, read)}
    if "period_end" in misread:
        misread.update(_OF_THE_PERIOD)
    aliases = former.aliases
    if former.company and read.company and name_key(former.company) == name_key(read.company):
        misread.add("company")
    elif former.company and not is_printed(former.company):
        misread.discard("company")
    elif former.company and read.company:
        misread.update(_OF_THE_COMPANY)
        aliases = tuple(alias for alias in aliases if not is_printed(alias))
    kept = {name: value for name, value in stated_in(former).items() if name not in misread}
    forced = {name: v for name, v in kept.items() if getattr(read, name) not in (None, v)}
    return Supplied(filled=Identity(**kept, aliases=aliases), forced=Identity(**forced))


def _misread_period(former: Identity, read: Identity) -> Iterable[str]:
    forms = (former.base_form, read.base_form)
    if any(form.endswith(("KT", "QT", "14A")) for form in forms):
        return ("form", *_OF_THE_PERIOD)
    if (
        read.base_form == "10-Q"
        and read.period_end
        and former.fiscal_quarter != read.fiscal_quarter
    ):
        return ("fiscal_year", "fiscal_quarter")
    return ()
