"""Answers to commands."""

from collections.abc import Mapping, Sequence

from bot.domain.fitting import counted, fit_diff
from bot.domain.requests import Request
from bot.domain.run import Run, State
from bot.domain.values import Problem
from bot.messages.blocks import Code, Fold, Items, Mention, Message, Output, Reference, Table

NO_RUN = "There is no run on this thread. Comment `/plan` or `/build` on an issue to start one."
STANDS = {
    State.QUEUED: "is queued behind other runs. `/stop` takes it out",
    State.PLANNING: "is being planned. `/stop` stops it",
    State.BUILDING: "is being built. `/feedback TEXT` adds to it, and `/stop` stops it",
    State.ITERATING: "is updating its pull request. `/feedback TEXT` adds to it, and `/stop` stops it",
    State.AWAITING_APPROVAL: "is waiting for approval. `/build` builds its plan, and `/plan NOTES` changes it",
    State.AWAITING_FEEDBACK: "has delivered its pull request. `/feedback TEXT` changes it",
    State.BLOCKED: "is waiting for an answer. `/answer TEXT` goes on",
    State.PAUSED: "is paused. `/resume` goes on",
    State.DONE: "is done. `/plan` on an open issue starts another",
    State.STOPPED: "is stopped. `/resume` goes on, and `/plan` starts over",
    State.FAILED: "has failed. `/resume` tries again, and `/plan` starts over",
}
WITH_NO_PULL = {
    State.ITERATING: "is updating its branch. `/feedback TEXT` adds to it, and `/stop` stops it",
    State.AWAITING_FEEDBACK: "has delivered its branch. `/feedback TEXT` changes it, and `/land` merges it",
    State.DONE: "is done. `shipmate run GOAL` starts another",
}


def _stands(run: Run) -> str:
    return f"The run {(STANDS | WITH_NO_PULL if run.local else STANDS)[run.state]}."


def not_now(run: Run, why: str) -> Problem:
    return Problem(f"{why} {_stands(run)}")


def refusal(request: Request, problem: Problem) -> Message:
    return [(Mention(request.sender.login), f": {problem.text}"), Output(problem.detail)]


def enough(request: Request, most: int) -> Message:
    """It mentions nobody and names no command, so that another bot has nothing to answer."""
    return [
        f"That makes {most} commands from `{request.sender.login}` on this thread in a day, which looks like a loop. "
        "I will pass over its further commands here for a day, unless one stops the run (`max_rounds`)."
    ]


def already_closed(request: Request, pull: int) -> Message:
    return [
        (
            Mention(request.sender.login),
            ": ",
            Reference(pull),
            " is open and closes this issue, so I have not started.",
        ),
        f"To go ahead all the same, comment `/{request.name}` again.",
    ]


def needs_signatures(request: Request, branch: str) -> Message:
    return [
        (
            Mention(request.sender.login),
            ": ",
            Code(branch),
            " requires signed commits, and mine are not signed, so I have not started.",
        ),
        "Let the App bypass that rule, or sign them yourself before merging.",
        f"To go ahead, comment `/{request.name}` again.",
    ]


class NoAccess(Problem):
    pass


def needs_access(name: str) -> Problem:
    return NoAccess(f"`/{name}` needs write access to this repository. Ask a maintainer to comment it.")


def access_unknown(name: str, cause: Problem) -> Problem:
    return Problem(f"I could not confirm your write access, so I did nothing. Comment `/{name}` again. {cause.text}")


def unknown_command(name: str, nearest: str | None) -> Problem:
    guess = f" Did you mean `/{nearest}`?" if nearest else ""
    return Problem(f"There is no command `/{name}`.{guess} `/shipmate help` lists them all.")


def waits_its_turn(run: Run) -> Message:
    later = "once it goes on" if not run.state.working else "after the work in hand"
    hint = "" if run.state.working else f" {_stands(run)}"
    return [f"Noted. I will take this up {later}.{hint}"]


def help_text(commands: Sequence[tuple[str, str]], options: Mapping[str, str]) -> Message:
    return [
        Table(["Command", "What it does"], [[f"`{usage}`", summary] for usage, summary in commands]),
        Fold("Options", [Items([f"`{usage}`: {summary}" for usage, summary in options.items()])]),
        "The label `shipmate` means `/plan`, and `shipmate:build` means `/build`. Where another bot answers to the "
        "same name, write `/shipmate plan`. All but `/help` need write access.",
    ]


def help_in_chat(commands: Sequence[tuple[str, str]]) -> Message:
    return [
        "`/plan [owner/repo] GOAL` starts a run. In its thread, or with its id after the command:",
        Items([f"`{usage}`: {summary}" for usage, summary in commands]),
        "They need write access on GitHub. `/shipmate link` tells me who you are there. `/shipmate unlink` undoes it.",
    ]


def diff(files: Mapping[str, str], *, whole: bool) -> Message:
    if not files:
        return ["No task is finished yet, so there is no diff. `/status` shows the progress."]
    shown, left_out = ("".join(files.values()), []) if whole else fit_diff(files, 45_000)
    return [
        f"{counted(len(files), 'file')} changed.",
        Output(shown, "diff"),
        Fold(f"Too large to show ({len(left_out)})", [Items([Code(name) for name in left_out[:100]])]),
    ]
