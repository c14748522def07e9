"""Keeping the token out of logs. It is part of every Bot API address, and libraries log those."""

import logging
import traceback
from contextlib import suppress
from typing import Any
from urllib.parse import quote

_secrets: set[str] = set()


def redact(text: str) -> str:
    """`text` without any token that has been given to `conceal`."""
    for secret in _secrets:
        text = text.replace(secret, "[token]")
    return text


def conceal(token: str) -> None:
    """Take the token out of every log record made from now on, whichever handler gets it."""
    if not _secrets:
        _redact_new_records()
    # Download addresses carry it percent-encoded.
    _secrets.update((token, quote(token)))


def _redact_new_records() -> None:
    make = logging.getLogRecordFactory()

    def make_redacted(*args: Any, **kwargs: Any) -> logging.LogRecord:
        record = make(*args, **kwargs)
        # A malformed logging call is for its handler to report; it must not raise in the caller.
        with suppress(Exception):
            _clean(record)
        return record

    logging.setLogRecordFactory(make_redacted)


def _clean(record: logging.LogRecord) -> None:
    if record.exc_info:
        trace = "".join(traceback.format_exception(*record.exc_info))
        if (clean := redact(trace)) != trace:
            record.exc_info, record.exc_text = None, clean.rstrip()
    message = record.getMessage()
    if (clean := redact(message)) != message:
        record.msg, record.args = clean, ()
