"""The `[notion]`, `[jira]` and `[linear]` tables."""

from typing import Annotated, Self

from pydantic import Field, JsonValue, NonNegativeInt, SecretStr, model_validator

from bot.config.github import Url
from bot.domain.tickets import USUAL_PRIORITY, Stage
from bot.domain.values import Problem, Written

RepoName = Annotated[str, Field(pattern=r"^[\w.-]+/[\w.-]+$")]
Name = Annotated[str, Field(min_length=1)]
USUAL_STATUSES: dict[Stage, str] = {"in_progress": "In Progress", "in_review": "In Review", "done": "Done"}
BOARD_STATUSES: dict[Stage, str] = {"queued": "Queued", "blocked": "Blocked", "failed": "Failed"}
USUAL_PRIORITIES = {
    "P0": 0,
    "P1": 1,
    "P2": 2,
    "P3": 3,
    "P4": 4,
    "Urgent": 0,
    "Highest": 0,
    "High": 1,
    "Low": 3,
    "Lowest": 4,
}


class TrackerConfig(Written):
    api_key: SecretStr = Field(min_length=1, description="The integration's secret, API token or API key.")
    repo: RepoName = Field(description="Where a ticket is built unless another is named.")
    repos: list[RepoName] = Field(default=[], description="The others that a row or a command may name.")
    statuses: dict[Stage, Name] = Field(default={}, description="Your name for each status that differs.")
    priorities: dict[str, NonNegativeInt] = Field(
        default={}, description="Your priorities' names, each with its number. 0 is the first."
    )
    poll_seconds: float = Field(default=30, gt=0, le=3600, description="The time between two polls.")

    @property
    def polled(self) -> bool:
        return True

    @property
    def status_names(self) -> dict[Stage, str]:
        return USUAL_STATUSES | self.statuses

    def priority(self, name: str) -> int:
        return (USUAL_PRIORITIES | self.priorities).get(name, USUAL_PRIORITY)

    def owns(self, word: str) -> bool:
        """Whether a person who types this word means one of its tickets."""
        return False

    def allowed(self, repo: str) -> str:
        """The repository of this name, with or without its owner."""
        listed = list(dict.fromkeys([self.repo, *self.repos]))
        found = [each for each in listed if repo.lower() in (each.lower(), each.lower().partition("/")[2])]
        if len(found) != 1:
            raise Problem(
                f"`{repo}` does not name one of this tracker's repositories. The operator lists them in `repos`."
            )
        return found[0]


class Columns(Written):
    task: Name = Field(default="Task", description="The title. The board must have it.")
    status: Name = Field(default="Status", description="A status or a select. The board must have it.")
    description: Name = Field(default="Description", description="Read: the task, before the page's body.")
    priority: Name = Field(default="Priority", description="Read: its place in the queue.")
    repo: Name = Field(default="Repo", description="Read: one of `repos`.")
    test_command: Name = Field(default="Test Command", description="Read: one more gate.")
    branch: Name = Field(default="Agent Branch", description="Written: the branch.")
    pull_request: Name = Field(default="Agent PR", description="Written: the pull request's address.")
    notes: Name = Field(default="Agent Notes", description="Written: where the run stands.")
    blocked_reason: Name = Field(default="Blocked Reason", description="Written: the question, or what went wrong.")
    cost: Name = Field(default="Cost", description="Written: dollars spent.")


class Notion(TrackerConfig):
    database_id: str = Field(pattern=r"^[0-9a-fA-F-]{32,36}$", description="The board's id, from its address.")
    api_url: Url = Field(default="https://api.notion.com", description="The API.")
    test_commands: bool = Field(default=False, description="Whether a row may name a test command.")
    columns: Columns = Field(default=Columns(), description="See below.")

    @property
    def status_names(self) -> dict[Stage, str]:
        return BOARD_STATUSES | super().status_names

    @model_validator(mode="after")
    def _leaves_the_queue(self) -> Self:
        if list(self.status_names.values()).count(self.status_names["queued"]) > 1:
            raise ValueError("`statuses.queued` needs a name of its own, or a row would start again and again")
        return self


class IssueTracker(TrackerConfig):
    projects: list[Annotated[str, Field(pattern=r"^[A-Z][A-Z0-9_]*$")]] = Field(
        default=[], description="The prefixes, such as `ENG`, of the ticket ids that a command may name."
    )

    def owns(self, word: str) -> bool:
        project, _, number = word.partition("-")
        return project in self.projects and number.isdecimal()

    @model_validator(mode="after")
    def _has_a_way_in(self) -> Self:
        if not self.polled and not self.projects:
            raise ValueError("give `projects`, `query` or both")
        if not self.polled and "poll_seconds" in self.model_fields_set:
            raise ValueError("`poll_seconds` needs a `query`")
        if self.repos and not self.projects:
            raise ValueError("`repos` is for tickets that a command names, so it needs `projects`")
        return self


class Jira(IssueTracker):
    api_url: Url = Field(description="Your site, such as `https://acme.atlassian.net`.")
    email: Name = Field(description="The account that the token belongs to.")
    query: str = Field(default="", description="JQL. Each issue that it finds is built once.")

    @property
    def polled(self) -> bool:
        return bool(self.query)


class Linear(IssueTracker):
    api_url: Url = Field(default="https://api.linear.app/graphql", description="The API.")
    query: dict[str, JsonValue] = Field(default={}, description="An `IssueFilter`. Each issue it finds is built once.")

    @property
    def polled(self) -> bool:
        return bool(self.query)
