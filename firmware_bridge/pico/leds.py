"""From a palette and runs to the bytes of a WS2812 chain, within a current budget."""

from firmware_bridge.messages import LED_COUNT, MAX_COLOURS

DARK = bytes(3 * LED_COUNT)
HOST_GONE = bytes((6, 16, 0)) * 4 + DARK[12:]  # amber, on the first four of the chain

_IDLE_MILLIAMPS = 1  # of an LED that is dark
_CHANNEL_MILLIAMPS = 20  # of red, green or blue at 255


def paint(palette: bytes, runs: bytes, brightness: int, milliamps: int) -> bytes | None:
    """Green, red and blue for each LED, or None if this is not a whole picture."""
    colours = [palette[at : at + 3] for at in range(0, len(palette) - 2, 3)]
    uses = [0] * MAX_COLOURS
    for run in runs:
        uses[run >> 3] += (run & 7) + 1
    if len(colours) > MAX_COLOURS or sum(uses) != LED_COUNT or any(uses[len(colours) :]):
        return None

    # One step for each LED is kept back for `_dim`, which lets no lit LED go dark.
    allowed = (milliamps - _IDLE_MILLIAMPS * LED_COUNT) * 255 // _CHANNEL_MILLIAMPS - LED_COUNT
    if allowed < 0:
        return DARK
    wanted = sum([sum(colour) * uses[index] for index, colour in enumerate(colours)])
    # Brightness comes after the budget, or on USB power most of its range would do nothing.
    scale = brightness * 256
    if wanted > allowed:
        scale = scale * allowed // wanted
    colours = [_dim(colour, scale) for colour in colours]
    return b"".join([colours[run >> 3] * ((run & 7) + 1) for run in runs])


def _dim(colour: bytes, scale: int) -> bytes:
    """An RGB colour as GRB, times scale / (255 × 256)."""
    full = [colour[1], colour[0], colour[2]]
    dimmed = [value * scale // 65280 for value in full]
    if any(full) and not any(dimmed):
        dimmed[full.index(max(full))] = 1
    return bytes(dimmed)
