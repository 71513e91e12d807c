"""Where each entity stands in the graph. The same store always gives the same picture."""

import math
from collections import Counter
from collections.abc import Sequence

import numpy as np
import rustworkx
from numpy.typing import NDArray

MOST_NODES = 1500
"""The work grows with the square of this. Beyond it, the least linked entities are left out of the graph."""
ROUNDS = 120
GRAVITY = 0.05

Points = NDArray[np.complex128]


def lay_out(paths: Sequence[str], links: Sequence[Sequence[str]]) -> dict[str, tuple[float, float]]:
    """Each path's point in the unit circle. Linked entities are close, and no two are on the same spot."""
    degree = Counter(path for link in links for path in link)
    shown = sorted(paths, key=lambda path: -degree[path])[:MOST_NODES]
    if len(shown) < 2:
        return dict.fromkeys(shown, (0, 0))
    graph: rustworkx.PyGraph[str, float] = rustworkx.PyGraph()
    nodes = dict(zip(shown, graph.add_nodes_from(shown), strict=True))
    # The more nodes push each other apart, the harder a link must pull.
    pull = math.sqrt(len(shown)) / 5
    for one, other in links:
        if one in nodes and other in nodes:
            # The owner is linked to nearly everything, and must not pull it all into one knot.
            graph.add_edge(nodes[one], nodes[other], pull * max(degree[one], degree[other]) ** -0.5)
    # A node that is not shown keeps the unlinked from drifting off.
    anchor = graph.add_node("")
    graph.add_edges_from([(anchor, node, GRAVITY) for node in nodes.values()])
    found = rustworkx.spring_layout(graph, num_iter=ROUNDS, adaptive_cooling=False, weight_fn=float, seed=1)
    points = _snapped(_evened(np.array([complex(*found[node]) for node in nodes.values()])))
    return {
        path: (round(point.real, 4), round(point.imag, 4)) for path, point in zip(shown, points.tolist(), strict=True)
    }


def _evened(points: Points) -> Points:
    """Keep each point's direction from the middle and its rank in distance, but fill the circle."""
    points = points - points.mean()
    ranks = np.abs(points).argsort().argsort()
    evened: Points = np.sqrt(ranks / (len(points) - 1)) * np.exp(1j * np.angle(points))
    return evened


def _snapped(points: Points) -> Points:
    """Give each point in turn the nearest free spot of a sunflower's pattern, whose spots are evenly apart."""
    # A large graph gets more spots to a node, so that gaps show between its clusters.
    steps = np.arange(round(len(points) ** 1.17))
    spots = np.sqrt((steps + 0.5) / len(steps)) * np.exp(1j * math.pi * (3 - math.sqrt(5)) * steps)
    free, chosen = np.ones(len(spots), dtype=bool), []
    for point in points:
        chosen.append(nearest := np.where(free, np.abs(spots - point), np.inf).argmin())
        free[nearest] = False
    snapped: Points = spots[chosen]
    return snapped
