"""Waiting for what the bot shows on a pull request."""

from tests.kit.github import BOT, as_read
from tests.kit.server import eventually


def our_reviews(pull):
    """Their bodies, as a person reads them. A reply is a review with no body."""
    return [as_read(each["body"]) for each in pull.reviews if each["user"]["login"] == BOT and each["body"]]


def our_replies(pull):
    """Each with the id of its thread's first comment."""
    own = (each for each in pull.inline if each["user"]["login"] == BOT and "in_reply_to_id" in each)
    return sorted((each["in_reply_to_id"], as_read(each["body"])) for each in own)


async def reviewed(pull, times=1):
    await eventually(lambda: f"review {times} among {our_reviews(pull)}", lambda: len(our_reviews(pull)) >= times)
    return our_reviews(pull)[times - 1]


async def checked(pull, conclusion, buttons=()):
    """Our check on the head, once it reads so."""

    def probe():
        check = pull.repo.our_check(pull.sha)
        return check and (check["conclusion"], check.buttons) == (conclusion, list(buttons)) and check

    return await eventually(lambda: f"a check of {conclusion} with {buttons}: {pull.repo.our_check(pull.sha)}", probe)


async def pushed(world, pull, times=1):
    """The notice of the nth round, once the run has come to rest."""

    def notices():
        return [each for each in pull.said if each.startswith("Pushed")]

    await eventually(lambda: f"push {times} among {pull.said}", lambda: len(notices()) >= times)
    await world.rests("awaiting_feedback")
    return notices()[times - 1]
