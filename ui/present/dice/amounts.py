"""Bids and numbers of dice, as they stand inside a sentence."""

from ui.present.language import _, ngettext


def bid_words(count: int, face: int) -> str:
    """Such as "three 4s". The count is spelled out, since "11 5s" reads as one number."""
    # Translators: every count of dice from 0 to 60, in order and separated by spaces.
    counts = _(
        "no one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
        "seventeen eighteen nineteen twenty twenty-one twenty-two twenty-three twenty-four twenty-five "
        "twenty-six twenty-seven twenty-eight twenty-nine thirty thirty-one thirty-two thirty-three "
        "thirty-four thirty-five thirty-six thirty-seven thirty-eight thirty-nine forty forty-one forty-two "
        "forty-three forty-four forty-five forty-six forty-seven forty-eight forty-nine fifty fifty-one "
        "fifty-two fifty-three fifty-four fifty-five fifty-six fifty-seven fifty-eight fifty-nine sixty"
    ).split()
    return ngettext("{count} {face}", "{count} {face}s", count).format(count=counts[count], face=face)


def dice_words(count: int) -> str:
    return ngettext("{count} die", "{count} dice", count).format(count=count)
