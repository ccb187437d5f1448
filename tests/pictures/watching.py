"""Looking at pictures as a test does."""

from companion.pictures.type import SMALL


def lit(picture):
    dots = picture.convert("L").tobytes()
    return {(at % picture.width, at // picture.width) for at, dot in enumerate(dots) if dot}


def art(picture):
    dots = lit(picture)
    return "".join(
        "".join("#" if (x, y) in dots else "." for x in range(picture.width)) + "\n"
        for y in range(picture.height)
    )


def film(draw, start, seconds):
    """(time, frame) as the daemon would draw them, for so long or until the picture is still."""
    frames, now = [], start
    while now is not None and now < start + seconds:
        frames.append((now, draw(now)))
        assert frames[-1][1].until is None or frames[-1][1].until > now
        now = frames[-1][1].until
    return frames


def reads(picture, text, faces=(SMALL,), dark=False):
    """Whether the text is somewhere in the picture, dot for dot."""
    rows = art(picture).split()
    for face in faces:
        drawn = art(face.set(text).sprite.picture())
        first, *rest = (drawn.translate(str.maketrans("#.", ".#")) if dark else drawn).split()
        for y, row in enumerate(rows[: len(rows) - len(rest)]):
            for x in range(len(row)):
                below = (rows[y + n].startswith(dots, x) for n, dots in enumerate(rest, 1))
                if row.startswith(first, x) and all(below):
                    return True
    return False
