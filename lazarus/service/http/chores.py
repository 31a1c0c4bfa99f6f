"""The prompts that Open WebUI sends on its own: to title a chat, tag it or suggest follow-ups.

They ask nothing about the filings, so they are not searched, recorded or queued for review.
"""

import json
import re
from textwrap import shorten

_TITLE_CHARS = 60
#: The instructions show the reply that they want, as in `JSON format: { "tags": ["tag1"] }`.
_WANTED = re.compile(r'\{\s*"(?P<field>\w+)"\s*:\s*(?P<list>\[)?')
_ASKED = re.compile(r"^USER: (.+)", re.MULTILINE)


def reply_to_chore(prompt: str) -> str | None:
    """The JSON that such a prompt expects, or None if it is a question from a person."""
    instructions, marker, history = prompt.partition("<chat_history>")
    if not (marker and instructions.lstrip().startswith("### Task:")):
        return None
    wanted = _WANTED.search(instructions)
    if wanted is None:
        return "{}"
    if wanted["field"] == "title" and (asked := _ASKED.search(history)):
        return json.dumps({"title": shorten(asked[1], _TITLE_CHARS, placeholder="…")})
    return json.dumps({wanted["field"]: [] if wanted["list"] else ""})
