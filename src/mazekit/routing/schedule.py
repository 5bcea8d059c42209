"""The prices in each round of the negotiation, the heat of the annealing, and how long each goes on.

Prices are in steps (`Router.step`), so that one set serves every board. Effort is counted in work and never
by the clock, so that a seed gives the same wires on any machine. A million of work takes about 0.07 s.
"""

from __future__ import annotations

from itertools import count
from math import inf, isqrt

import numpy as np

from mazekit.routing.router import Router

MILLION = 1_000_000
LARGE = (
    30_000  # moves in all the wires; past this, there is no time to re-route nets that are not in conflict
)
PATIENCE = 60 * MILLION  # of a negotiation that gains nothing
MOST_EFFORT = 600 * MILLION

FIRST_PRICE, LAST_PRICE = 0.25, 10  # of sharing a cell with another wire
RISE, LARGE_RISE = 1.1, 1.25  # of that price, each round
GENTLE_TOLL, TOLL = 0.25, 0.5  # what a contested cell gains each round
SPELL = 50  # rounds; the first spell is gentle, and after each the tolls fade
FADE, FADING_SPELLS = 0.2, 10  # after so many they fade ever less, or the same knot would be tied again
CROWDED = 4 * SPELL  # a board that takes more rounds
EXACT, HURRIED = 16, 19  # weights of the search's estimate, in sixteenths

HOT, COLD, COOLINGS = 3, 0.1, 20  # the loss that annealing accepts one time in e, from first to last
DEAREST_CROSSING, CHAIN = 5, 12  # the most that a move pays to cross a wire; the wires that it may lift


def optimise(router: Router) -> None:
    """Negotiate; while that is cheap, do it again for another arrangement; and anneal the best."""
    wiring = router.wiring
    if router.is_perfect():
        return
    wiring.clear()
    began = wiring.work
    rounds = _negotiate(router, inf, record=True)
    spent = wiring.work - began
    effort = _effort(router, spent, crowded=rounds > CROWDED)
    end, last_try = wiring.work + effort, wiring.work + effort // 2
    while rounds and wiring.work + 2 * spent < last_try and not router.is_perfect():
        _anneal(router, max(spent // 2, effort // 30))
        rounds = _negotiate(router, last_try)
    wiring.restore()
    _anneal(router, end - wiring.work)


def polish(router: Router) -> None:
    """Anneal a routing that was found some other way."""
    _anneal(router, _effort(router, 0, crowded=False))


def _effort(router: Router, negotiation: int, crowded: bool) -> int:
    """The work that improving deserves: more, the further the cost is from the bound."""
    wiring = router.wiring
    left_out = router.routable - wiring.best_routed
    gap = max(1, (wiring.best_cost - router.least_cost) // router.step) + 10 * left_out
    wanted = max(2 * MILLION * isqrt(gap), 60_000 * gap, negotiation // 2)
    if crowded:  # its arrangements differ widely in cost, so several are worth trying
        wanted = max(wanted, min(25 * negotiation, 150 * MILLION))
    return min(wanted, 25_000 * wiring.nets**2, MOST_EFFORT // router.slowness)


def _negotiate(router: Router, end: float, record: bool = False) -> int:
    """How many rounds it took until no wires overlapped; 0 if they still did when it gave up."""
    search, wiring, step = router.search, router.wiring, router.step
    fares, prices = np.asarray(search.fares), np.array(search.fares)
    large, began = router.length > LARGE, wiring.work
    price, fewest, gained = FIRST_PRICE * step, inf, 0
    for number in count(1):
        gentle = number < SPELL and not large
        search.overlap_price = round(price)
        search.beside_price = wiring.run_price // 2 if gentle else 0
        search.greed = HURRIED if large and wiring.work - began > 2 * PATIENCE else EXACT
        refresh = not large and number % (5 if number < 2 * SPELL else 20) == 0
        router.negotiate(everyone=number == 1 or refresh, record=record)
        excess = router.negotiation.end(round(step * (GENTLE_TOLL if gentle else TOLL)))
        spent = wiring.work - began
        if excess < 0.9 * fewest:
            fewest, gained = excess, spent
        patience = min(PATIENCE + 2 * gained, 2 * MOST_EFFORT) + 2_000 * router.length * large
        if not excess or spent > patience or wiring.work > end or number > 100 * wiring.nets:
            break
        price = min(price * (LARGE_RISE if large else RISE), LAST_PRICE * step)
        if number % SPELL == 0:
            kept = 1 - FADE * min(1, FADING_SPELLS * SPELL / number)
            fares[:] = prices + (fares - prices) * kept
            wiring.work += len(fares) >> 4
    fares[:], search.greed = prices, EXACT
    return 0 if excess else number


def _anneal(router: Router, work: int) -> None:
    """Start from the wires that are laid, which do not overlap."""
    began = router.wiring.work
    router.rip_up.begin(DEAREST_CROSSING * router.step, CHAIN)
    for cooling in range(1, COOLINGS + 1):
        heat = router.step * (HOT + (COLD - HOT) * cooling / COOLINGS)
        router.improve(round(heat), began + work * cooling // COOLINGS)
