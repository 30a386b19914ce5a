"""The tables. Times are seconds since the epoch. A change here needs a migration."""

from typing import Any

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
)

metadata = MetaData()
Document = JSON(none_as_null=True)


def _column(name: str, kind: Any, **options: Any) -> Column[Any]:
    return Column(name, kind, nullable=False, **options)


def _serial(name: str = "id") -> Column[int]:
    return Column(name, BigInteger().with_variant(Integer, "sqlite"), primary_key=True)


def _run(index: bool = True) -> Column[str]:
    return Column("run_id", Text, ForeignKey("runs.id", ondelete="CASCADE"), nullable=False, index=index)


runs = Table(
    "runs",
    metadata,
    Column("id", Text, primary_key=True),
    _column("repo", Text),
    _column("issue", Integer),
    _column("title", Text),
    _column("requester", Document),
    _column("public", Boolean),
    _column("confidential", Boolean),
    Column("web_url", Text),
    _column("trusted", Boolean),
    _column("from_fork", Boolean),
    _column("priority", Integer),
    Column("ticket", Text, index=True),
    Column("test_command", Text),
    _column("settings", Document),
    _column("base_branch", Text),
    _column("roles", Document),
    Column("parallel", Integer),
    _column("allowance", Document),
    _column("reply_to", Integer),
    _column("early_answers", Document),
    Column("halt", Text),
    Column("follow_up", Integer),
    _column("state", Text, index=True),
    _column("turn", Integer),
    _column("busy", Boolean, index=True),
    _column("holds_pull", Boolean),
    Column("queued_for", Text, index=True),
    _column("rested_at", Double),
    Column("head", Text, index=True),
    Column("risk", Text),
    Column("proof", Text),
    Column("branch", Text),
    Column("pr", Integer),
    _column("tasks", Document),
    Column("inferred", Document),
    _column("unreported", Boolean, index=True),
    _column("created_at", Double, index=True),
    _column("updated_at", Double),
    _column("workflow", Document),
    _column("inputs", Document),
    Index("ix_runs_issue", "repo", "issue"),
    Index("ix_runs_pr", "repo", "pr"),
)

steps = Table(
    "steps",
    metadata,
    _serial(),
    _run(index=False),
    _column("path", Text),
    _column("uses", Text),
    _column("status", Text, index=True),
    _column("attempt", Integer),
    _column("claims", Integer, default=0),  # How often a server has taken up this attempt.
    _column("slot", Boolean),
    _column("outputs", Document),
    Column("failure", Document),
    Column("wait", Document),
    _column("started_at", Double),
    Column("ended_at", Double),
    _column("memo", Document, default={}),  # What the step noted for its own next attempt.
    _column("inputs", Document, default={}),
    UniqueConstraint("run_id", "path", name="uq_steps_path"),
)

bundles = Table(
    "bundles",
    metadata,
    _serial(),
    _run(),
    _column("commit", Text),
    _column("data", LargeBinary),
)

lfs_objects = Table(
    "lfs_objects",
    metadata,
    _serial(),
    _run(),
    _column("oid", Text),
    _column("data", LargeBinary),
)

calls = Table(
    "calls",
    metadata,
    _serial(),
    _run(),
    _column("path", Text),
    _column("task", Text),
    _column("role", Text),
    _column("agent", Text),
    Column("model", Text),
    _column("subscription", Boolean),
    Column("session", Document),
    _column("started_at", Double),
    Column("ended_at", Double),
    _column("prompt", Text),
    Column("reply", Document),
)

spend = Table(
    "spend",
    metadata,
    _serial(),
    _column("run_id", Text, index=True),  # It outlives its run, or deleting one would give its budget back.
    _column("repo", Text),
    _column("task", Text),
    _column("call_id", BigInteger),
    Column("model", Text),
    _column("at", Double, index=True),
    _column("input_tokens", BigInteger),
    _column("cache_read_tokens", BigInteger),
    _column("cache_write_tokens", BigInteger),
    _column("output_tokens", BigInteger),
    Column("cost_usd", Double),
    Index("ix_spend_repo", "repo", "at"),
)

quotas = Table(
    "quotas",
    metadata,
    Column("agent", Text, primary_key=True),
    _column("until", Double),
)

images = Table(
    "images",
    metadata,
    _serial(),
    _run(),
    _column("name", Text),
    _column("media_type", Text),
    _column("data", LargeBinary),
)

gate_runs = Table(  # On a run's base.
    "gate_runs",
    metadata,
    _serial(),
    _run(),
    _column("key", Text),
    _column("result", Document),
)

checkpoints = Table(
    "checkpoints",
    metadata,
    Column("name", Text, primary_key=True),
    _column("at", Double),
)

hosts = Table(  # Those that a repository's `setup` has used.
    "hosts",
    metadata,
    Column("repo", Text, primary_key=True),
    Column("host", Text, primary_key=True),
)

lessons = Table(
    "lessons",
    metadata,
    Column("id", Text, primary_key=True),
    _column("repo", Text, index=True),
    Column("text", Text),  # Null once it is deleted.
    _column("source", Text),
    Column("run_id", Text),  # It outlives its run.
    _column("created_at", Double),
)

events = Table(
    "events",
    metadata,
    _serial(),
    _run(),
    _column("at", Double),
    _column("path", Text),
    _column("kind", Text),
    _column("text", Text),
)

inbox = Table(
    "inbox",
    metadata,
    _serial("number"),
    _column("id", Text),
    _column("received_at", Double),
    Column("handled_at", Double),
    _column("delivery", Document),
    UniqueConstraint("id", name="uq_inbox_id"),
)

answers = Table(  # To requests that came with an idempotency key.
    "answers",
    metadata,
    Column("key", Text, primary_key=True),
    _column("at", Double),
    _column("fingerprint", Text),
    _column("answer", Document),
)

tokens = Table(
    "tokens",
    metadata,
    Column("name", Text, primary_key=True),
    _column("hash", Text, index=True),
    _column("role", Text),
    _column("created_at", Double),
    _column("expires_at", Double),
)

links = Table(
    "links",
    metadata,
    Column("member", Text, primary_key=True),  # In Slack.
    _column("login", Text),
    _column("github_id", BigInteger),
)

sealed = Table(
    "sealed",
    metadata,
    Column("name", Text, primary_key=True),
    _column("value", LargeBinary),
)

outbox = Table(
    "outbox",
    metadata,
    _serial(),
    _column("key", Text),
    _column("kind", Text),
    _column("repo", Text),
    _column("number", Integer),
    Column("run_id", Text),
    Column("due_at", Double, index=True),  # Null once there is nothing left to send.
    _column("tries", Integer),
    Column("remote_id", BigInteger, index=True),
    Column("sent_at", Double),
    _column("body", Text),
    UniqueConstraint("key", name="uq_outbox_key"),
)

audit = Table(
    "audit",
    metadata,
    _serial(),
    _column("at", Double),
    _column("actor", Text),
    _column("action", Text),
    _column("place", Text, index=True),
    Column("run_id", Text),
    _column("outcome", Text),
)
