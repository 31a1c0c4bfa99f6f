"""Keeps the configured secrets out of everything that is logged."""

import re
from typing import Any

from pydantic import SecretStr
from structlog.typing import EventDict

from lazarus.settings import Settings

#: Anything shorter is a placeholder such as "none", and hiding it would garble ordinary text.
_SHORTEST_SECRET = 8
_URL_PASSWORD = r"(?<=://)[^\s/:@]*:[^\s/@]+(?=@)"


class Redactor:
    """A structlog processor that hides secrets, and URLs' passwords, in JSON-ready values."""

    def __init__(self, settings: Settings) -> None:
        secrets = {v.get_secret_value() for _, v in settings if isinstance(v, SecretStr)}
        logins = [login for secret in secrets for login in re.findall(_URL_PASSWORD, secret)]
        secrets.update(login.partition(":")[2] for login in logins)
        self._secrets = sorted(
            (secret for secret in secrets if len(secret) >= _SHORTEST_SECRET), key=len, reverse=True
        )

    def __call__(self, _logger: object, _method: str, event: EventDict) -> EventDict:
        return {name: self._hide(value) for name, value in event.items()}

    def _hide(self, value: Any) -> Any:
        if isinstance(value, str):
            for secret in self._secrets:
                value = value.replace(secret, "[secret]")
            return re.sub(_URL_PASSWORD, "[secret]", value) if "://" in value else value
        if isinstance(value, dict):
            return {name: self._hide(inner) for name, inner in value.items()}
        if isinstance(value, list | tuple):
            return [self._hide(inner) for inner in value]
        return value
