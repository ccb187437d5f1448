"""The silks. Warm and cool take turns, so that neighbours differ for colour-blind eyes too."""

Colour = tuple[int, int, int]

HORSE_COLOURS: dict[int, Colour] = {
    2: (255, 40, 0),
    3: (0, 200, 255),
    4: (255, 220, 0),
    5: (130, 0, 255),
    6: (0, 255, 120),
    7: (255, 0, 90),
    8: (255, 255, 255),
    9: (0, 60, 255),
    10: (255, 120, 0),
    11: (255, 100, 255),
    12: (0, 170, 0),
}

WHITE = (255, 255, 255)
GOLD = (255, 170, 0)
RED = (255, 0, 0)
GREEN = (0, 255, 40)
BLUE = (0, 120, 255)
