"""The address at which a site's operators can reach the user. It goes into the User-Agent."""

import os
import re

from ...errors import SpragError

VARIABLE = "SPRAG_CONTACT"
_MAX_LENGTH = 200
# Printable ASCII, without what would end or escape the header's comment.
_HEADER_SAFE = re.compile(r"(?:(?![()\\])[ -~])+")
_ADDRESS = re.compile(r"[^\s@]+@[^\s@]+\.\w|https?://\w")
_PASSWORD = re.compile(r"://[^/\s]*@")


def chosen_contact(option: str | None) -> str:
    """The option outranks the variable. Empty if the user gives none."""
    contact = (os.environ.get(VARIABLE, "") if option is None else option).strip()
    if contact and (fault := _fault(contact)):
        raise SpragError(  # without the value, which may hold a password
            f"{VARIABLE if option is None else '--contact'} {fault}.",
            "Give an email address or a web page, such as ada@example.org or "
            "https://example.org/ada.",
        )
    return contact


def _fault(contact: str) -> str:
    if len(contact) > _MAX_LENGTH:
        return f"is longer than {_MAX_LENGTH} characters"
    if not _HEADER_SAFE.fullmatch(contact):
        return "must be one line of ASCII, without round brackets or backslashes"
    if _PASSWORD.search(contact):
        return "contains a user name or password, which must not be sent to the site"
    return "" if _ADDRESS.search(contact) else "is not an address"
