"""The prices of each round of the negotiation, the heat of the annealing, and how long each goes on."""

from __future__ import annotations

import numpy as np

from mazekit.kernels.routing.rip_up import RipUp
from mazekit.routing.router import Router

P = dict(
    start=0.25,
    rise=1.1,
    cap=5,
    toll=0.25,
    fade=0.97,
    every=5,
    greed=16,
    rounds=3000,
    heat=1.0,
    dear=3,
    chain=6,
    work=60e6,
    nwork=150e6,
    beside=0,
    cold=0.1,
)


def negotiate(router: Router) -> None:
    search, cell, wiring = router.search, router.cell, router.wiring
    price, prices = P["start"] * cell, np.array(search.fares)
    fares = np.asarray(search.fares)
    search.greed = P["greed"]
    search.beside_price = P["beside"]
    end = wiring.work + P["nwork"]
    for number in range(1, min(P["rounds"], 30 * wiring.nets)):
        router.note_round()
        router.excess = router.negotiation.end(round(P["toll"] * cell))
        if not router.excess or wiring.work > end:
            break
        if number % 50 == 0:
            fares[:] = prices + (fares - prices) * P["fade"]
        search.overlap_price = round(price)
        router.round("negotiating", everyone=number % P["every"] == 0, overlap=True, shuffle=True)
        price = min(price * P["rise"], P["cap"] * cell)
    router.number = number
    fares[:] = prices
    search.greed = 16


def improve(router: Router) -> None:
    assert router.bounds is not None
    wiring, mover = router.wiring, RipUp(router.search, router.bounds.data)
    wiring.restore()
    mover.begin()
    mover.chain, mover.dearest = P["chain"], round(P["dear"] * router.cell)
    began, work = wiring.work, min(P["work"], 30_000 * wiring.nets**2)
    for step in range(1, 41):
        mover.heat = round(router.cell * (P["cold"] + (P["heat"] - P["cold"]) * (1 - step / 40)))
        router.rip_up(mover, began + int(work) * step // 40)
