"""The one error that is shown to users as it stands."""


class InputError(Exception):
    """Something the user supplied cannot be used; the message names the cause in one line."""
