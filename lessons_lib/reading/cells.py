"""What the text in a cell means: a class, a number, or nothing."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable
from itertools import count
from typing import Any, NamedTuple

import numpy as np

from lessons_lib.predictions import frozen

MISSING = {"", "na", "n/a", "nan", "null", "<na>", "-", "?"}
SPREADSHEET_ERROR = re.compile(r"#(n/a|\w+[!?]|div/0!)")
BOOLEANS = {
    **dict.fromkeys(["true", "yes", "y", "positive", "pos", "+", "wahr", "vrai"], "1"),
    **dict.fromkeys(["false", "no", "n", "negative", "neg", "−", "falsch", "faux"], "0"),
}
NUMBER = re.compile(r"[-+−]?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d+)?\s*%?")
GROUPED = re.compile(r"[-+−]?[1-9]\d{0,2}[.,]\d{3}")
MOST_CLASSES = 1000


class Classes(NamedTuple):
    """Each class, as class_of writes it and as the file first does; and each row's class."""

    keys: list[str]
    names: list[str]
    codes: np.ndarray

    def among(self, *keys: str) -> np.ndarray:
        """Which rows have one of these classes."""
        return np.array([key in keys for key in self.keys])[self.codes]

    @property
    def rows(self) -> np.ndarray:
        return np.array(self.keys, dtype=object)[self.codes]

    @property
    def sizes(self) -> np.ndarray:
        return np.bincount(self.codes)

    def merged(self, keys: list[str]) -> "Classes":
        """The same rows under new keys. Classes that get the same key become one."""
        names = dict(zip(keys[::-1], self.names[::-1], strict=True))
        places = {key: at for at, key in enumerate(dict.fromkeys(keys))}
        codes = np.array([places[key] for key in keys]).take(self.codes)
        return Classes(list(places), [names[key] for key in places], frozen(codes))


def tidy(text: str) -> str:
    """Text as a person reads it: no stray spaces, nothing invisible, and one way to write é."""
    text = unicodedata.normalize("NFC", text)
    return " ".join("".join(c for c in text if c.isprintable() or c.isspace()).split())


def is_number(text: str) -> bool:
    return bool(NUMBER.fullmatch(text.strip()))


def is_value(text: str) -> bool:
    return is_number(text) or text.strip().casefold() in BOOLEANS


def number(text: str) -> float:
    """The value of text that matches NUMBER."""
    text = text.replace(",", ".").replace("−", "-")
    if "%" not in text:
        return float(text)
    # Move the exponent: 0.7% must be the very same float as 0.007, and 0.7 / 100 is not.
    digits, _, exponent = text.replace("%", "").strip().lower().partition("e")
    return float(f"{digits}e{int(exponent or 0) - 2}")


def class_of(text: str) -> str:
    """One spelling for each class: 1.0 is "1", and Spam is "spam". Missing is ""."""
    text = tidy(text).casefold()
    if is_number(text):
        return f"{number(text) + 0:.15g}"
    return "" if text in MISSING or SPREADSHEET_ERROR.fullmatch(text) else text


def meaning_of(text: str) -> str:
    """As class_of, with Yes and TRUE taken for 1."""
    return BOOLEANS.get(key := class_of(text), key)


def classes(cells: Iterable[str]) -> Classes | None:
    """None if these cannot be classes: there are fractions among them, or too many kinds."""
    spelt = defaultdict[str, int](count().__next__)  # Each new spelling takes the next number.
    rows = np.fromiter(map(spelt.__getitem__, cells), np.intp)
    if len(spelt) > MOST_CLASSES:
        return None
    texts = list(map(tidy, spelt))
    minus = "−" if "+" in texts else ""  # Otherwise a dash means missing.
    keys = [minus if text == "-" else class_of(text) for text in texts]
    if any(is_number(key) and number(key) % 1 for key in keys):
        return None
    names = [key if is_number(text) else text for key, text in zip(keys, texts, strict=True)]
    return Classes(keys, names, rows).merged(keys)


def numbers(cells: list[str], refuse: Callable[[Any, str], None]) -> np.ndarray:
    """Scores with points or commas, exponents or percent signs. `refuse` is told of bad cells."""
    written, texts = "".join(cells), [text.strip() for text in cells]
    refuse([not NUMBER.fullmatch(text) for text in texts], "is not a number")
    if "," in written:
        # 1,234 is a decimal only if the column shows that its commas, and only they, are decimal.
        sure = "." not in written and any("," in t and not GROUPED.fullmatch(t) for t in texts)
        unsure = [not sure and bool(GROUPED.fullmatch(text)) for text in texts]
        refuse(unsure, "could be a decimal or thousands; write it with no thousands separator")
    values = np.array(list(map(number, texts)))
    if "%" in written:
        bare = np.array(["%" not in text for text in texts]) & (abs(values) > 1)
        refuse(bare, "has no percent sign, though others in its column do")
    refuse(~np.isfinite(values), "is too large")
    return values
