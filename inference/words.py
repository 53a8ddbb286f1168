"""Phrases for people. They are English until the window installs a translation, as with gettext."""

from collections.abc import Callable

_translations: list[Callable[[str], str]] = [str]


def tr(text: str) -> str:
    return _translations[0](text)


def tr_later(text: str) -> str:
    """Marks a phrase in a table, which goes through `tr` when it is shown."""
    return text


def install_translation(translate: Callable[[str], str]) -> None:
    _translations[0] = translate
