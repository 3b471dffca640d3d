"""Numbers as they are said at the table."""

from collections.abc import Iterable

_NUMBERS = (
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
    "eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen",
)  # fmt: skip


def count(number: int) -> str:
    return _NUMBERS[number] if number < len(_NUMBERS) else str(number)


def half(value: int) -> str:
    """`7`, or `blank`."""
    return str(value) if value else "blank"


def a_half(value: int) -> str:
    """`a 7`, `an 8`, `a blank`."""
    return f"{'an' if value in (8, 11, 18) else 'a'} {half(value)}"


def halves(value: int, number: int = 2) -> str:
    """`seven` or `sevens`."""
    word = count(value) if value else "blank"
    return word if number == 1 else word + ("es" if word == "six" else "s")


def needs(double: int, missing: int) -> str:
    return f"the double {half(double)} needs {count(missing)} more {halves(double, missing)}"


def either(words: list[str], joiner: str = "or") -> str:
    return f"{', '.join(words[:-1])} {joiner} {words[-1]}" if len(words) > 1 else "".join(words)


def listed(things: Iterable[object]) -> str:
    """`6-2, 5-1 and 3-3`."""
    return either([str(thing) for thing in things], "and")


def plural(number: int, thing: str) -> str:
    return f"{number} {thing}{'s' * (number != 1)}"


def sentence(words: str) -> str:
    return f"{words[0].upper()}{words[1:]}."
