"""Chooses the window's language."""

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator

from inference.words import install_translation
from resources import TRANSLATIONS

LANGUAGES = {"en": "English", "zh_CN": "简体中文\N{FULLWIDTH LEFT PARENTHESIS}模型翻译\N{FULLWIDTH RIGHT PARENTHESIS}"}


def apply_language(application: QCoreApplication, language: str | None) -> None:
    """None follows the system. Widgets that already exist keep their words."""
    for translator in application.findChildren(QTranslator):
        application.removeTranslator(translator)
        translator.setParent(None)
    if language is None and QLocale.system().uiLanguages()[0].startswith("zh"):
        language = "zh_CN"
    if language not in (None, "en"):
        for name, folder in (
            ("beltwatch", str(TRANSLATIONS)),
            ("qtbase", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)),
        ):
            if (translator := QTranslator(application)).load(f"{name}_{language}", folder):
                application.installTranslator(translator)
    install_translation(lambda text: QCoreApplication.translate("", text))
