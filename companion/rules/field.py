"""The exact chances of a field of running horses.

Let each horse move as a Poisson process at its dice rate: the moves then come in the same order
as with dice. A horse with n moves to go is still running at time t with chance
exp(-rate·t) · Σ (rate·t)^k / k! over k < n, so its chance of being first is the integral of a
product of such polynomials times one exponential, and ∫ t^m exp(-total·t) dt = m! / total^(m+1).

Every term is positive, so nothing cancels and floats keep their precision.
"""

from collections.abc import Generator
from itertools import accumulate
from operator import mul
from typing import NamedTuple

Runner = tuple[int, int]  # its moves to go, and the ways that the dice make it
Field = tuple[Runner, ...]  # sorted: short lanes first keep the products short for longest

# Any unit of time gives the same chances. This one keeps every number within 1e±200 on the
# longest board, where 341! alone would overflow.
_RATE_PER_WAY = 4
_TERMS_PER_SLICE = 32


class Chances(NamedTuple):
    first: tuple[float, ...]  # for each runner of the field
    moves: float  # expected, by all of them together, until one is home


def chances(field: Field) -> Generator[None, None, Chances]:
    """Work them out, yielding between short slices of the work."""
    total = sum(ways for _, ways in field)
    running = [_still_running(*runner) for runner in field]

    # before[i] is the product of the polynomials of the runners before i.
    before = [[1.0]]
    for terms in running[:-1]:
        edge = [0.0] * (len(terms) - 1)
        before.append((yield from _slide(terms[::-1], edge + before[-1] + edge)))

    # after[m] is the integral of t^m times the polynomials of the runners after i. Going
    # backwards like this spares multiplying out each runner's rivals afresh.
    degree = sum(to_go - 1 for to_go, _ in field)
    rate = total * _RATE_PER_WAY
    after = list(accumulate((m / rate for m in range(1, degree + 1)), mul, initial=1.0))
    first: dict[Runner, float] = {}  # runners that are alike get the very same number
    for runner, terms, product in zip(field[::-1], running[::-1], before[::-1], strict=True):
        to_go, ways = runner
        first[runner] = ways * terms[-1] * sum(map(mul, product, after[to_go - 1 :]))
        after = yield from _slide(terms, after)

    # This is `total` but for rounding, which must not lift a chance above 1.
    whole = sum(first[runner] for runner in field)
    return Chances(tuple(first[runner] / whole for runner in field), after[0])


def _still_running(to_go: int, ways: int) -> list[float]:
    rate = ways * _RATE_PER_WAY
    return list(accumulate((rate / k for k in range(1, to_go)), mul, initial=1.0))


def _slide(window: list[float], values: list[float]) -> Generator[None, None, list[float]]:
    """The dot product of `window` with each stretch of `values` of its length."""
    width = len(window)
    places = range(len(values) - width + 1)
    sums: list[float] = []
    for start in places[::_TERMS_PER_SLICE]:
        some = places[start : start + _TERMS_PER_SLICE]
        sums += [sum(map(mul, window, values[at : at + width])) for at in some]
        yield
    return sums
