"""Changing the windows' language, so that Qt's own dialogs and calendars follow."""

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator

from dealer_assist.text.language import current_language, locale_name, use_language

_QT_WORDS = QTranslator()


def speak(code: str) -> None:
    """Text that is already showing stays as it is, until its window says it again."""
    use_language(code)
    QLocale.setDefault(QLocale(locale_name()))
    QCoreApplication.removeTranslator(_QT_WORDS)
    folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    if _QT_WORDS.load(f"qtbase_{current_language()}", folder):
        QCoreApplication.installTranslator(_QT_WORDS)


def system_language() -> str:
    return QLocale.languageToCode(QLocale.system().language())
