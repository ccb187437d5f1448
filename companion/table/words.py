"""Amounts, horses and names, as the table hears and reads them."""

from companion.rules.board import label

# Unicode's isolates mark a name, so that a display can shorten it or put the seat in its place.
NAME_START, NAME_END = "\u2068", "\u2069"


def money(amount: int, currency: str = "") -> str:
    if not currency:
        return str(amount)
    whole, cents = divmod(abs(amount), 100)
    return f"{'-' if amount < 0 else ''}{currency}{whole:,}.{cents:02}"


def signed(amount: int, currency: str = "") -> str:
    return ("+" if amount > 0 else "") + money(amount, currency)


def card(horse: int) -> str:
    """A horse as it is said."""
    return {11: "Jack", 12: "Queen"}.get(horse, str(horse))


def slips(hand: tuple[int, ...]) -> str:
    return " ".join(map(label, hand))


def marked(name: str) -> str:
    return f"{NAME_START}{name}{NAME_END}"


def plain(text: str) -> str:
    """Text without the marks around its names."""
    return text.replace(NAME_START, "").replace(NAME_END, "")
