"""The rows of the table. Only here are samples reduced to a figure."""
from dataclasses import dataclass
from statistics import median

HEADING = "| Work | ibmad | Peer | Peer's time | Ratio | Goal |\n|---|---:|---|---:|---:|---|"


def number(value):
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def spread(samples, unit):
    """The median, then the least and the most."""
    extremes = f" ({number(min(samples))}-{number(max(samples))})" if min(samples) < max(samples) else ""
    return f"{number(median(samples))} {unit}{extremes}"


@dataclass
class Row:
    """A goal is `faster`, that many times the peer's speed, or `at_most` that many times its time, or a `limit`."""
    work: str
    ours: list
    peer: str = ""
    theirs: list = ()
    unit: str = "ms"
    faster: float = None
    at_most: float = None
    limit: float = None

    def ratio(self):
        speed = median(self.theirs) / median(self.ours)
        return 1 / speed if self.at_most else speed

    def goal(self):
        """Its text, and whether it is met."""
        if self.faster:
            return f"{self.faster}x", self.ratio() >= self.faster
        if self.at_most:
            return f"at most {self.at_most} times", self.ratio() <= self.at_most
        if self.limit is not None:
            return f"at most {self.limit}", max(self.ours) <= self.limit
        return "", True

    def __str__(self):
        peer = ["", ""]
        if self.theirs:
            peer = [spread(self.theirs, self.unit), f"{self.ratio():.2f}{' times its time' if self.at_most else 'x'}"]
        goal, met = self.goal()
        cells = [self.work, spread(self.ours, self.unit), self.peer, *peer, goal if met else f"{goal} **missed**"]
        return f"| {' | '.join(cells)} |"
