"""Decides which spellings of a name are the same user."""

import unicodedata

from carryon.errors import CarryOnError

MAX_NAME_LENGTH = 256
DEFAULT_USER = "default"

# Phones type a curly apostrophe, and the Turkish dotted capital I folds to an i with a second dot.
_LOOK_ALIKES = {"\N{RIGHT SINGLE QUOTATION MARK}": "'", "i\N{COMBINING DOT ABOVE}": "i"}


def user_key(name: str) -> str:
    """The form in which users are stored and compared.

    It ignores case, extra spaces, invisible characters and Unicode forms. Accents count.
    """
    visible = "".join(letter for letter in name if unicodedata.category(letter) != "Cf")
    folded = unicodedata.normalize("NFKD", visible).casefold().upper().casefold()
    for look_alike, usual in _LOOK_ALIKES.items():
        folded = folded.replace(look_alike, usual)
    return " ".join(unicodedata.normalize("NFKC", folded).split())


def checked_user(name: str) -> str:
    """The key of a name that someone has typed."""
    if len(name) > MAX_NAME_LENGTH or not (key := user_key(name)):
        raise CarryOnError(f"A user's name has 1 to {MAX_NAME_LENGTH} characters and is not blank.")
    return key


def new_user_notice(name: str) -> str:
    """What is said on meeting a name with no memory. The default user is nobody's misspelling."""
    if user_key(name) == DEFAULT_USER:
        return ""
    return f"“{name.strip()}” is a new user, for whom no diet or allergy is known yet."
