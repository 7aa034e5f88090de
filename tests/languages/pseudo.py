"""A language in which every message is translated, into wide letters."""

import re
from gettext import NullTranslations

WIDE = re.compile("[Ａ-Ｚａ-ｚ]")


def widened(message):
    def widen(found):
        return found[0] if len(found[0]) > 1 else chr(ord(found[0]) + 0xFEE0)

    return re.sub(r"\{.*?\}|%(?:\(\w+\))?[sr]|</?b>|[A-Za-z]", widen, message)


class Wide(NullTranslations):
    def gettext(self, message):
        return widened(message)

    def pgettext(self, context, message):
        return widened(message)

    def ngettext(self, one, many, count):
        return widened(super().ngettext(one, many, count))
