"""Confidence intervals for the rates that the evaluation tools print."""

import math

Z_95 = 1.959964


def wilson(hits: int, total: int) -> tuple[float, float]:
    """The 95% Wilson score interval of `hits / total`. With no trials it is 0 to 1."""
    if total == 0:
        return 0.0, 1.0
    centre = hits + Z_95**2 / 2
    spread = Z_95 * math.sqrt(hits * (total - hits) / total + Z_95**2 / 4)
    scale = total + Z_95**2
    return max(0.0, (centre - spread) / scale), min(1.0, (centre + spread) / scale)
