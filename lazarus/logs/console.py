"""The operational log: JSON lines on standard error. Decisions go to the audit trail instead."""

import logging
import sys

import structlog
from structlog.stdlib import BoundLogger, ProcessorFormatter
from structlog.tracebacks import ExceptionDictTransformer

from lazarus.logs.redaction import Redactor
from lazarus.settings import Settings


def get_logger(name: str) -> BoundLogger:
    """A structlog logger that writes through `logging`, so a host program decides where to."""
    logger: BoundLogger = structlog.wrap_logger(
        logging.getLogger(name),
        processors=[structlog.stdlib.filter_by_level, ProcessorFormatter.wrap_for_formatter],
        wrapper_class=BoundLogger,
    )
    return logger


def log_as_json(settings: Settings) -> None:
    """Send this process's log, libraries' warnings included, to standard error as JSON.

    It changes the whole process, so only long-running commands call it.
    """
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(json_formatter(settings))
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.getLogger("lazarus").setLevel(logging.INFO)
    logging.captureWarnings(True)


def json_formatter(settings: Settings) -> logging.Formatter:
    return ProcessorFormatter(
        foreign_pre_chain=[structlog.stdlib.ExtraAdder()],
        processors=[
            structlog.stdlib.add_log_level,
            structlog.stdlib.add_logger_name,
            structlog.processors.TimeStamper(fmt="iso", utc=True, key="time"),
            ProcessorFormatter.remove_processors_meta,
            # Local variables hold keys and filing text.
            structlog.processors.ExceptionRenderer(ExceptionDictTransformer(show_locals=False)),
            Redactor(settings),
            structlog.processors.JSONRenderer(default=str),
        ],
    )
