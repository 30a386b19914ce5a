"""The pace of polling, and the settings that choose it."""

import pytest

from bot.adapters.github.memory import Memory
from bot.config.github import GitHub
from bot.config.parsing import validate
from bot.domain.polling import Cost, pause
from bot.domain.values import Problem

PACES = {
    "one idle repository": (Cost(requests=4, quota=(5000, 3600)), 15),
    "a hundred idle repositories": (Cost(requests=400, quota=(5000, 3600)), 40),
    "GitHub's own interval": (Cost(requests=4, interval=60), 60),
    "a busy round": (Cost(requests=60, charged=50, quota=(5000, 3600)), 72),
    "little quota left": (Cost(requests=4, charged=4, quota=(6, 900)), 900),
    "none left": (Cost(requests=4, quota=(0, 900)), 900),
    "no rate limit": (Cost(requests=60, charged=60), 15),
}


@pytest.mark.parametrize(("cost", "seconds"), PACES.values(), ids=PACES)
def test_the_wait_after_a_round(cost, seconds):
    assert pause(15, cost) == pytest.approx(seconds)


def test_a_turn_is_costed_by_githubs_headers_and_clock():
    memory = Memory()
    said = {"date": "Thu, 01 Jan 1970 00:10:00 GMT", "x-ratelimit-reset": "900"}
    memory.note(200, said | {"x-ratelimit-remaining": "41", "x-poll-interval": "60"})
    memory.note(304, said | {"x-ratelimit-remaining": "40"})
    memory.note(200, said | {"x-ratelimit-remaining": "7", "x-ratelimit-resource": "graphql"})
    assert (memory.began, memory.cost) == (600, Cost(requests=3, charged=1, interval=60, quota=(40, 300)))


def test_an_answer_is_kept_only_while_it_is_asked_for():
    memory = Memory()
    memory.answers.update(used=1, unused=2)
    memory.turn()
    assert memory.answers["used"] == 1
    memory.turn()
    assert dict(memory.answers) == {"used": 1}


APP = {"app_id": 1, "private_key_path": "app.pem"}
MISTAKES = {
    "not both": APP | {"token": "made-up-token"},
    "give either": {"app_id": 1},
    "set `app_id` too": {"token": "made-up-token", "webhook_secret": "made-up"},
    "`token` is empty": {"token": ""},
    "remove that or `repos`": APP | {"webhook_secret": "made-up", "repos": ["acme/shop"]},
    "repos.0": {"repos": ["shop"]},
    "poll_seconds": {"poll_seconds": 0},
}


@pytest.mark.parametrize("said", MISTAKES)
def test_settings_that_cannot_all_hold_are_refused(said):
    with pytest.raises(Problem, match=said):
        validate(GitHub, MISTAKES[said], "config.toml")
