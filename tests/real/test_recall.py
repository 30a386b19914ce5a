"""Recall with the real model, which the server downloads by its name. The pairs are model-written."""

import os
import re

from bot.config.lessons import Lessons
from tests.kit.agents import plans, task
from tests.kit.lessons import teach, told

PARAPHRASES = {
    "Show the price of each product at checkout": "Keep money amounts in whole cents, never floats.",
    "Let people sign in with their credentials": "Hash passwords using argon2 before storing user accounts.",
    "Display when a meeting starts, by the local clock": "Timestamps are saved as UTC; convert time zones late.",
    "Add a column to the customers table": "Every database schema change needs its own migration.",
    "Offer the site in French and German": "Wrap visible strings for translation into other languages.",
    "Let members upload a profile photo": "Resize images and strip EXIF from pictures before saving.",
}
MISSED = "Add a column to the customers table"  # Its cosine is 0.08, less than that of the unrelated work.
UNRELATED = "Upgrade the Kubernetes ingress controller"
NETWORK = re.compile(r"HF_HUB_\w+|HF_ENDPOINT|SSL_CERT_\w+|\w+_proxy", re.IGNORECASE)


def keywords(text):
    """Their starts, so that a plural is the same word."""
    return {word[:4] for word in re.findall(r"\w{3,}", text.lower())}


async def test_paraphrases_recall_their_lessons_and_other_work_recalls_none(world):
    assert not any(keywords(work) & keywords(lesson) for work, lesson in PARAPHRASES.items())
    server = world.configure(lessons={"model": Lessons().model, "max_tokens": 40, "wait_seconds": 50})
    server.env |= {name: value for name, value in os.environ.items() if NETWORK.fullmatch(name)}
    await teach(world, *PARAPHRASES.values())

    for work in (*PARAPHRASES, UNRELATED):
        await world.plan(title=work, body="")
    expected = [[] if work == MISSED else [lesson] for work, lesson in PARAPHRASES.items()]
    assert [told(each) for each in world.agents.calls()] == [*expected, []]

    # From the folder that the download left, and by the coder's own task.
    await server.stop()
    (folder,) = server.home.glob("cache/models/*/snapshots/*")
    await world.configure(lessons={"model": str(folder)}).start()
    work, lesson = next(iter(PARAPHRASES.items()))
    world.agents.script("planner", plans(task("t1", title=work, description=work)))
    await world.build(title=UNRELATED, body="")
    assert told(world.agents.calls("coder")[0])[0] == lesson
