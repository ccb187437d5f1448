"""How far apart two colours look, also without one kind of cone."""

from math import dist

# Machado, Oliveira and Fernandes (2009), at full severity, for linear RGB.
EYES = {
    "normal": ((1, 0, 0), (0, 1, 0), (0, 0, 1)),
    "protan": ((0.152, 1.053, -0.205), (0.115, 0.786, 0.099), (-0.004, -0.048, 1.052)),
    "deutan": ((0.367, 0.861, -0.228), (0.280, 0.673, 0.047), (-0.012, 0.043, 0.969)),
    "tritan": ((1.256, -0.077, -0.179), (-0.078, 0.931, 0.148), (0.005, 0.691, 0.304)),
}
# An LED gives light in proportion to its value. A phone takes the same value as sRGB.
LIGHTS = {
    "led": lambda v: v,
    "phone": lambda v: v / 12.92 if v <= 0.04045 else ((v + 0.055) / 1.055) ** 2.4,
}
_XYZ_OVER_WHITE = ((0.434, 0.376, 0.190), (0.213, 0.715, 0.072), (0.018, 0.109, 0.873))


def _times(matrix, vector):
    return [sum(m * v for m, v in zip(row, vector, strict=True)) for row in matrix]


def seen(colour, eye, light):
    """CIE L*a*b*."""
    linear = _times(EYES[eye], [LIGHTS[light](value / 255) for value in colour])
    x, y, z = (
        t ** (1 / 3) if t > 0.008856 else 7.787 * t + 16 / 116
        for t in _times(_XYZ_OVER_WHITE, [min(max(value, 0), 1) for value in linear])
    )
    return 116 * y - 16, 500 * (x - y), 200 * (y - z)


def apart(one, other, eye, light):
    """CIE76: about 2 is just noticeable, side by side."""
    return dist(seen(one, eye, light), seen(other, eye, light))
