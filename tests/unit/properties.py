"""Hypothesis, made quick and the same on every run."""

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=100, suppress_health_check=HealthCheck)


def texts(*pieces, most=12):
    """Random characters seldom form markup, so these texts are mostly made of the pieces that matter."""
    return st.lists(st.sampled_from(pieces) | st.sampled_from(pieces) | st.text(max_size=3), max_size=most).map("".join)


@st.composite
def graphs(draw, most=6):
    """A plan's tasks, with no cycle, in any order."""
    keys = [f"t{number}" for number in range(1, draw(st.integers(1, most)) + 1)]
    needs = [draw(st.lists(st.sampled_from(keys[:at]), max_size=2)) if at else [] for at in range(len(keys))]
    tasks = [{"id": key, "title": key, "depends_on": needed} for key, needed in zip(keys, needs, strict=True)]
    return draw(st.permutations(tasks))
