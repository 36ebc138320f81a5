"""Numbers with their nouns, in the reader's language."""

from ..translation import tr


def files(number: int) -> str:
    return amount(number, tr("{n} file"), tr("{n} files"))


def findings(number: int) -> str:
    return amount(number, tr("{n} finding"), tr("{n} findings"))


def errors(number: int) -> str:
    return amount(number, tr("{n} error"), tr("{n} errors"))


def warnings(number: int) -> str:
    return amount(number, tr("{n} warning"), tr("{n} warnings"))


def suggestions(number: int) -> str:
    return amount(number, tr("{n} suggestion"), tr("{n} suggestions"))


def amount(number: int, one: str, many: str) -> str:
    return (one if number == 1 else many).format(n=f"{number:,}")
