"""Counts the edge crossings of passwalk's layout, and of Graphviz's for the same graph."""

import json
import shlex
import subprocess
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, pairwise
from pathlib import Path

Point = tuple[float, float]
BAND = 40
SAMPLES_PER_CURVE = 6


@dataclass
class Edge:
    ends: frozenset[str]
    points: list[Point]


def meeting_point(a: Point, b: Point, c: Point, d: Point) -> Point | None:
    denominator = (b[0] - a[0]) * (d[1] - c[1]) - (b[1] - a[1]) * (d[0] - c[0])
    if denominator == 0:
        return None
    s = ((c[0] - a[0]) * (d[1] - c[1]) - (c[1] - a[1]) * (d[0] - c[0])) / denominator
    t = ((c[0] - a[0]) * (b[1] - a[1]) - (c[1] - a[1]) * (b[0] - a[0])) / denominator
    if 0 <= s < 1 and 0 <= t < 1:
        return a[0] + s * (b[0] - a[0]), a[1] + s * (b[1] - a[1])
    return None


def count(edges: list[Edge]) -> int:
    """Crossings of pairs of edges. Edges that share a box do not count, as is usual; each edge
    that runs in a shared trunk does, although the eye sees one crossing."""
    bands: dict[int, list[tuple[int, Point, Point]]] = defaultdict(list)
    for number, edge in enumerate(edges):
        for start, end in pairwise(edge.points):
            top, bottom = sorted((start[1], end[1]))
            for band in range(int(top // BAND), int(bottom // BAND) + 1):
                bands[band].append((number, start, end))
    crossings = 0
    for band, segments in bands.items():
        for (one, a, b), (other, c, d) in combinations(segments, 2):
            if max(a[0], b[0]) < min(c[0], d[0]) or max(c[0], d[0]) < min(a[0], b[0]):
                continue
            point = meeting_point(a, b, c, d)
            if point and point[1] // BAND == band and not edges[one].ends & edges[other].ends:
                crossings += 1
    return crossings


def native_edges(scene: Path) -> list[Edge]:
    return [
        Edge(frozenset((str(edge["from"]), str(edge["to"]))), [(x, y) for x, y in edge["points"]])
        for edge in json.loads(scene.read_text())["edges"]
    ]


def flattened(controls: list[Point]) -> Iterator[Point]:
    yield controls[0]
    for first in range(0, len(controls) - 3, 3):
        for sample in range(1, SAMPLES_PER_CURVE + 1):
            t = sample / SAMPLES_PER_CURVE
            weights = ((1 - t) ** 3, 3 * (1 - t) ** 2 * t, 3 * (1 - t) * t**2, t**3)
            weighted = list(zip(weights, controls[first : first + 4], strict=True))
            yield sum(w * p[0] for w, p in weighted), sum(w * p[1] for w, p in weighted)


def dot_edges(graph: Path, limit: float) -> list[Edge] | None:
    """Nothing if `dot` does not finish."""
    try:
        plain = subprocess.run(
            ["dot", "-Tplain", graph], capture_output=True, text=True, timeout=limit, check=True
        ).stdout
    except (subprocess.TimeoutExpired, subprocess.CalledProcessError):
        return None
    edges = []
    for line in plain.splitlines():
        if line.startswith("edge "):
            _, tail, head, size, *rest = shlex.split(line)
            numbers = [72 * float(word) for word in rest[: 2 * int(size)]]
            controls = list(zip(numbers[::2], numbers[1::2], strict=True))
            edges.append(Edge(frozenset((tail, head)), list(flattened(controls))))
    return edges
