"""Structured logs on standard error: JSON lines, or columns on a terminal. Secrets are redacted from both."""

import logging
import sys

import structlog
from aiohttp.http_exceptions import BadHttpMessage
from aiohttp.web import RequestPayloadError

from bot.domain.redaction import Redactor


def configure(redact: Redactor) -> None:
    shared: list[structlog.typing.Processor] = [
        structlog.contextvars.merge_contextvars,
        structlog.stdlib.add_log_level,
        structlog.processors.TimeStamper("iso"),
    ]
    render = structlog.dev.ConsoleRenderer() if sys.stderr.isatty() else structlog.processors.JSONRenderer()
    handler = logging.StreamHandler()
    handler.setFormatter(
        structlog.stdlib.ProcessorFormatter(
            foreign_pre_chain=shared,
            processors=[
                structlog.stdlib.ProcessorFormatter.remove_processors_meta,
                structlog.processors.format_exc_info,
                lambda _, __, event: {key: _redacted(each, redact) for key, each in event.items()},
                render,
            ],
        )
    )
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.captureWarnings(True)
    logging.getLogger("shipmate").setLevel(logging.INFO)
    logging.getLogger("dbos").handlers = [handler]
    logging.getLogger("aiohttp.server").addFilter(_our_fault)
    structlog.configure(
        processors=[*shared, structlog.stdlib.ProcessorFormatter.wrap_for_formatter],
        logger_factory=lambda *_: logging.getLogger("shipmate"),
        wrapper_class=structlog.stdlib.BoundLogger,
    )


def _our_fault(record: logging.LogRecord) -> bool:
    """What is not HTTP is answered with a 400. Anybody could fill the log with its tracebacks."""
    return not (record.exc_info and isinstance(record.exc_info[1], BadHttpMessage | RequestPayloadError))


def _redacted(value: object, redact: Redactor) -> object:
    if isinstance(value, dict):
        return {key: _redacted(each, redact) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_redacted(each, redact) for each in value]
    return value if isinstance(value, int | float | None) else redact(str(value))
