"""Finding one's way in the menu: a tap moves on, and a hold chooses."""

from __future__ import annotations

from typing import NamedTuple

from companion.table.entries import Entry, top
from companion.table.game import Game

QUIET = 15.0  # seconds until the menu leaves by itself
SCANNING = 120.0  # but a whole table needs a while to get its phones out


class Place(NamedTuple):
    heading: str
    entries: tuple[Entry, ...]
    at: int

    @property
    def entry(self) -> Entry:
        return self.entries[self.at]

    @property
    def following(self) -> Entry:
        return self.entries[(self.at + 1) % len(self.entries)]


class Menu(NamedTuple):
    # Keys, not positions: a phone may change the game, and so the entries, meanwhile.
    path: tuple[str, ...] = ("undo",)
    done: tuple[str, ...] = ()  # what choosing this entry has just done

    @property
    def shows_code(self) -> bool:
        return self.path == ("phones", "code")

    @property
    def patience(self) -> float:
        return SCANNING if self.shows_code else QUIET

    def place(self, game: Game) -> Place | None:
        """None if the entry is no longer there."""
        heading, entries, place = "Menu", tuple(top(game)), None
        for key in self.path:
            if place:
                heading = place.entry.title
                entries = tuple(place.entry.below()) if place.entry.below else ()
            keys = [entry.key for entry in entries]
            if key not in keys:
                return None
            place = Place(heading + ("?" if "yes" in keys else ""), entries, keys.index(key))
        return place

    def moved_on(self, place: Place) -> Menu:
        return Menu((*self.path[:-1], place.following.key))

    def chosen(self, entry: Entry) -> Menu | None:
        if entry.below:
            return Menu((*self.path, next(iter(entry.below())).key))
        if entry.does is not None:
            return Menu(self.path) if entry.stays else None
        return Menu(self.path[:-1]) if len(self.path) > 1 else None
