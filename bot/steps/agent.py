"""Has a coder or a resolver change the code, and makes a commit of what it leaves."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from bot.config.library import prompt
from bot.domain import answers
from bot.domain.agents import Reply
from bot.domain.answers import Report
from bot.domain.fitting import clip
from bot.domain.naming import subject
from bot.domain.plan import Task
from bot.domain.redaction import Redactor
from bot.domain.rows import Failed, Failure, Outcome, Passed, Wait
from bot.domain.values import Json
from bot.messages.commits import commit_message
from bot.ports.forge import Repositories
from bot.ports.git import Histories, History
from bot.ports.workspaces import Unsavable, Workspace, Workspaces
from bot.steps.briefing import briefing
from bot.steps.change import Guard, Origin, in_submodules
from bot.steps.crew import Ask, Casting, Crew
from bot.steps.hooks import through_the_hook
from bot.steps.job import Job
from bot.steps.recall import Recall


class Assignment(Casting):
    role: Literal["coder", "resolver"] = "coder"
    title: str = ""
    prompt: str = ""
    """With `title`, what to do when the step is in no task."""
    goal: str
    base: str
    head: str
    task: Task | None = None
    origin: Origin | None = None
    plan: Json | None = None
    note: str = ""
    hook: bool = False
    conflicts: list[str] = []
    failures: list[Failure] = []
    answers: list[Json] = []

    @property
    def task_id(self) -> str:
        return self.task.id if self.task else ""

    @property
    def began(self) -> Origin:
        own = self.origin and self.origin.task == self.task_id
        return self.origin if self.origin and own else Origin(task=self.task_id, commit=self.head)

    @property
    def start(self) -> str:
        return self.began.commit


@dataclass
class Code:
    crew: Crew
    histories: Histories
    workspaces: Workspaces
    forge: Repositories
    guard: Guard
    redact: Redactor
    recall: Recall
    Inputs = Assignment
    waivable = True

    async def __call__(self, job: Job, given: Assignment) -> Outcome:
        history, start = self.histories(job.run), given.start
        task = given.task or Task(
            id=job.path.split("/")[-1], title=given.title or job.run.published_title, description=given.prompt
        )
        talk = [*given.answers, *job.memo.get("answers", ())]
        try:
            reply, work = await self._work(job, given, history, task, talk)
        except Unsavable as problem:
            return Failed(Failure(summary=problem.text, detail=problem.detail))

        report = None
        with suppress(answers.Unreadable):
            report = answers.read(Report, reply.text)
        if report and report.status == "blocked":
            return Wait(kind="question", text=clip(report.question, 8000), data={"task": task.id})

        summary = clip(report.summary, 1500) if report else ""
        outputs: Json = {"head": start, "origin": given.began.plain(), "answers": talk}
        failure = self.crew.failure(given.role, reply) or in_submodules(job.memo.get("left_out", []))
        if (hand := job.by_hand) and hand.verb == "skip":
            failure = Failure(summary=f"{hand.by} skipped it.", final=True, called_off=True)
        if given.hook and given.role == "coder" and not failure and not await history.same_tree(start, work):
            work, failure = await through_the_hook(self.workspaces, job, start, work, given.base)
        if await history.same_tree(start, work) and not (given.began.merged and report):
            said = "The coder changed nothing."
            if given.role == "resolver" or given.began.merged:
                # The next attempt needs the incoming change that this one dropped.
                said, outputs["head"] = f"The {given.role} dropped the whole of the incoming change.", given.head
            return Failed(failure or Failure(summary=said, detail=summary or reply.detail), outputs)
        if given.conflicts and not report and await history.same_tree(given.head, work):
            failure = failure or Failure(summary="The resolver left the conflict as it was.", detail=reply.detail)

        outputs["head"], objected = await self._commit(job, given, history, work, task.title, summary)
        outputs["objected"] = bool(objected)
        if failure := failure or objected:
            return Failed(failure, outputs)
        return Passed(outputs | {"conflicts": [], "summary": summary})

    async def _work(
        self, job: Job, given: Assignment, history: History, task: Task, talk: list[Json]
    ) -> tuple[Reply, str]:
        """The agent's reply and the commit that it left. Whatever ends the call, that commit is stored."""
        reply = Reply(ending="answered") if job.by_hand else self.crew.finished(job)
        if leftover := self.workspaces.leftover(job.run, job.path):
            await _save(job, leftover, reply)
        work: str = job.memo.get("work", given.head)
        if reply and (job.memo.get("saved") or job.by_hand):
            return reply, work

        if job.memo:
            await job.remember(reply=None, saved=False, stored=False)
        workspace = await self.workspaces.open(job.run, job.path, work, given.base, "write")
        known = dict(given) | {"task": task, "answers": talk, "start": given.start, "begun": work != given.start}
        lifted = self.crew.config.repo(job.run.repo).unprotected_paths
        lessons = await self.recall(job, task.title, task.description) if given.role == "coder" else []
        text = prompt(
            given.role, **known, **await briefing(job.run, history, given.base), lifted=lifted, lessons=lessons
        )
        follow_up = prompt("follow-up", **known) if given.task and given.role == "coder" else None
        reply = None
        try:
            reply = await self.crew.call(job, Ask(given.role, task.id, text, Report, given, follow_up), workspace)
        finally:
            await _save(job, workspace, reply)
        return reply, job.memo["work"]

    async def _commit(
        self, job: Job, given: Assignment, history: History, work: str, title: str, summary: str
    ) -> tuple[str, Failure | None]:
        run, start = job.run, given.start

        def message(said: str) -> str:
            first, _, rest = (
                said.partition("\n") if said.strip() else (subject(title, run.settings.commit_style), "", summary)
            )
            credit = str(self.forge.identity(run.requester)) if run.requester.id else ""
            return commit_message(first, rest, credit, self.redact)

        if given.role == "coder" and not run.settings.squash:
            head = await history.reword(given.head, work, message)
            if not await self.guard.objection(run, history, start, head):
                return head, None
            # What a later commit took back would still be pushed, so these become one commit after all.
        amending = given.role == "resolver" and given.head != start
        said = await history.message(given.head) if amending or given.began.merged else message("")
        head = await history.squash(start, work, said, given.began.merged)
        return head, await self.guard.objection(run, history, start, head, given.conflicts)


async def _save(job: Job, workspace: Workspace, reply: Reply | None) -> None:
    """`stored` says that the folder holds nothing more, and `saved` that the work is all that the reply speaks of."""
    await job.remember(work=await workspace.save(), stored=True, saved=bool(reply), left_out=workspace.left_out)
