"""What the API takes and gives."""

from datetime import UTC, datetime
from typing import Annotated, Any

from pydantic import Base64Bytes, BaseModel, BeforeValidator, ConfigDict, Field

from bot.domain.access import Role
from bot.domain.agents import MAX_IMAGES
from bot.domain.plan import Task
from bot.domain.progress import TaskState
from bot.domain.run import State

MAX_TEXT = 48_000
Moment = Annotated[
    datetime, BeforeValidator(lambda at: datetime.fromtimestamp(at, UTC) if isinstance(at, float) else at)
]
Text = Annotated[str, Field(max_length=MAX_TEXT, pattern="^[^\0]*$")]
Word = Annotated[str, Field(min_length=1, max_length=1024, pattern="^[^\0\n]*$")]
Serial = Annotated[int, Field(ge=0, lt=2**62)]
Size = Annotated[int, Field(ge=1, le=1000)]


class Given(BaseModel):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)


class WithImages(Given):
    images: list[Base64Bytes] = Field(
        default=[], max_length=MAX_IMAGES, description="PNG, JPEG, GIF or WebP, in base64."
    )


class RunsQuery(Given):
    state: State | None = None
    repo: Word | None = Field(default=None, description="Its full name or path, or the last part of that.")
    limit: Size = 500
    before: str | None = Field(
        default=None, pattern=r"^r_[0-9a-z]{1,32}@[0-9]{1,12}\.[0-9]{1,20}$", description="The last page's `next`."
    )


class EventsQuery(Given):
    after: Serial = Field(default=0, description="The last id that you have. `Last-Event-ID` does the same.")
    step: Word | None = Field(default=None, description="A step's path, or any whole part of it, such as a task's id.")
    limit: Size = 500


class PageQuery(Given):
    before: Serial | None = None
    limit: Size = 100


class TaskLine(BaseModel):
    id: str
    title: str
    state: TaskState


class RunLine(BaseModel):
    id: str
    state: State
    title: str
    repo: str
    issue: Annotated[int | None, BeforeValidator(lambda number: number or None)]
    branch: str | None
    pr: int | None
    cost_usd: Annotated[float | None, BeforeValidator(lambda dollars: dollars and round(dollars, 6))]
    risk: str | None
    proof: str | None
    tasks: list[TaskLine]
    created_at: Moment
    updated_at: Moment


class Runs(BaseModel):
    runs: list[RunLine]
    next: str | None = Field(default=None, exclude_if=lambda key: not key, description="Only if there are more.")


class PlanShown(BaseModel):
    revision: int
    approved: bool
    summary: str
    questions: list[str]
    tasks: list[Task]
    text: str


class Activity(BaseModel):
    doing: str | None
    started_at: Moment | None
    seconds: float | None
    cost_usd: float | None


class Question(BaseModel):
    task: str
    text: str


class Report(BaseModel):
    """What a person would be shown."""

    status: str
    notices: list[str] = Field(description="What needs a person now, with what to do.")
    complete: bool = Field(description="Whether it has delivered, with every task done.")
    plan: PlanShown | None
    questions: list[Question]
    activity: dict[str, Activity] = Field(description="By task.")
    cost: str
    pr_url: str | None
    base_branch: str
    last_event: int


class Outcome(BaseModel):
    run: RunLine
    reply: str


class Event(BaseModel):
    id: int
    at: Moment
    path: str
    kind: str
    text: str


class Events(BaseModel):
    events: list[Event]


class AgentCall(BaseModel):
    id: int
    path: str
    role: str
    agent: str
    model: str | None
    started_at: Moment
    ended_at: Moment | None
    prompt: str
    reply: dict[str, Any] | None


class AgentCalls(BaseModel):
    calls: list[AgentCall]


class Repos(BaseModel):
    repos: list[str]


class Deleted(BaseModel):
    deleted: list[str]


class Cleanup(Given):
    days: float = Field(default=30, ge=0, le=36_500, description="Runs that ended longer ago than this.")
    dry_run: bool = False


class NewToken(Given):
    name: str = Field(pattern=r"^[A-Za-z0-9][A-Za-z0-9_.-]{0,63}$")
    role: Role = "viewer"
    days: float = Field(default=90, gt=0, le=3650)


class TokenLine(BaseModel):
    name: str
    role: Role
    created_at: Moment
    expires_at: Moment


class Tokens(BaseModel):
    tokens: list[TokenLine]


class MadeToken(BaseModel):
    token: str = Field(description="Shown this once.")


class AuditLine(BaseModel):
    id: int
    at: Moment
    actor: str
    action: str
    place: str
    run_id: str | None
    outcome: str


class Audit(BaseModel):
    entries: list[AuditLine]


class Stop(Given):
    if_idle: bool = Field(
        default=False, description="Only a server that `shipmate run` started, and only with nothing to do."
    )


class Done(BaseModel):
    done: bool
