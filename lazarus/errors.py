"""Every error that Lazarus raises on purpose. Messages are written for the user."""


class LazarusError(Exception):
    """The root: catch this to handle anything that Lazarus reports."""


class InputError(LazarusError):
    """A question, file, filter or setting cannot be used as given."""


class LimitError(InputError):
    """An input is past a documented limit."""


class UnreadableFileError(InputError):
    """A file is empty, cut short, locked, or not in a filing format."""


class NotFoundError(LazarusError):
    """No such filing, page or record, or none that the caller may see."""


class AccessError(LazarusError):
    """The caller's role or collections do not allow this."""


class StoreError(LazarusError):
    """The database, the file store or the audit trail cannot be read or written."""


class ModelError(LazarusError):
    """A model is missing, unreachable, or gave a reply that cannot be used."""


class EndpointDownError(ModelError):
    """The language model endpoint will not serve this question, so trying again is pointless."""


class DeadlineError(LazarusError):
    """A request used up its time, and its work was stopped."""


class JudgeError(LazarusError):
    """The judge failed to run, which is never the same as a low score."""
