"""The silks, chosen to lie far apart for colour-blind eyes too, and neighbours farthest."""

Colour = tuple[int, int, int]

HORSE_COLOURS: dict[int, Colour] = {
    2: (180, 30, 90),  # raspberry
    3: (255, 210, 30),  # yellow
    4: (210, 0, 255),  # magenta
    5: (150, 255, 120),  # lime
    6: (150, 30, 180),  # purple
    7: (0, 210, 120),  # emerald
    8: (60, 0, 255),  # blue
    9: (255, 120, 30),  # orange
    10: (90, 180, 255),  # sky
    11: (210, 0, 30),  # red
    12: (255, 255, 255),  # white
}

WHITE = (255, 255, 255)
GOLD = (255, 170, 0)
RED = (255, 0, 0)
GREEN = (0, 255, 40)
BLUE = (0, 120, 255)
