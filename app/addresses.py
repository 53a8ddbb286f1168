"""Network addresses, which may hold a password."""

import re
from urllib.parse import quote, unquote

# The last @ ends the credentials, since a password may hold any character.
_ADDRESS = re.compile(r"(?P<scheme>\w+://)(?:(?P<user>[^:]*?)(?::(?P<password>.*))?@)?(?P<rest>[^@]*)", re.DOTALL)


def split_address(address: str) -> tuple[str, str, str, str] | None:
    """The scheme, user, password and the rest; None if it is no address."""
    parts = _ADDRESS.fullmatch(address)
    return parts and (
        parts["scheme"].lower(),
        unquote(parts["user"] or ""),
        unquote(parts["password"] or ""),
        parts["rest"],
    )


def join_address(scheme: str, user: str, password: str, rest: str) -> str:
    return scheme + (f"{quote(user, safe='')}:{quote(password, safe='')}@" if user or password else "") + rest


def shown_address(address: str) -> str:
    """Only the host and port: some cameras take their password in the path or the query."""
    parts = split_address(address)
    return parts[0] + re.split(r"[/?#]", parts[3])[0] if parts else address
