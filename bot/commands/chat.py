"""What people say in Slack. Each acts as the GitHub account that they are linked to."""

import re
from dataclasses import dataclass, replace
from functools import partial

from bot.commands.direct import Direct, Order
from bot.commands.parsing import split_options
from bot.commands.table import COMMANDS
from bot.config.slack import Slack
from bot.domain.access import Caller
from bot.domain.requests import Person, Said
from bot.domain.run import Run
from bot.domain.values import Problem, nearest
from bot.messages import replies
from bot.messages.blocks import Code, Message, Strong
from bot.messages.slack import as_typed
from bot.ports.chat import Chat, ChatPost, SignIn
from bot.reporters.slack import ROOT, SlackReporter, plan_key
from bot.store.database import Store, Tx

COMMAND = re.compile(r"[\s:,]*/?(?P<name>[\w-]*)[:,.!]?\s*(?P<run>r_[0-9a-f]+\b)?\s*(?P<text>.*)", re.DOTALL)
REPO = re.compile(r"([\w-]+/[\w.-]+)(?:\s+|$)")


def run_in(tx: Tx, said: Said) -> Run | None:
    key = tx.outbox.newest(said.channel, said.thread, ending=ROOT) if said.thread else None
    return tx.runs.get(key.partition("/")[0]) if key else None


def of_concern(tx: Tx, said: Said) -> bool:
    """What people say to each other is not stored, unless an agent is waiting for an answer there."""
    if said.how != "reply":
        return True
    return bool((run := run_in(tx, said)) and not run.halt and tx.runs.standing(run).waiting("question"))


@dataclass
class Chatting:
    config: Slack
    store: Store
    direct: Direct
    chat: Chat
    sign_in: SignIn | None
    reporter: SlackReporter

    async def handle(self, key: str, said: Said) -> None:
        try:
            await self._obey(key, said)
        except Problem as problem:
            await self.store.write(partial(self._reply, f"{key}/refusal", said, [problem.text]))
        await self.store.write(lambda tx: tx.inbox.handled(key))

    async def _obey(self, key: str, said: Said) -> None:
        text = said.text
        if said.how in ("mention", "reply"):
            before, mention, after = re.sub(r"(<@\w+)\|[^>]*", r"\1", text).partition(f"<@{await self.chat.own_id()}>")
            if said.how == "reply" and mention:
                return None  # It comes as a mention too.
            if mention and before.strip():  # "Do not let @Shipmate build this" is no order to build.
                raise Problem("For a command, start the message with my name, as in `/help`.")
            text = f"answer {text}" if said.how == "reply" else after if mention else before
        found = COMMAND.match(as_typed(text))
        assert found
        name, text = found["name"].lower() or "help", found["text"].strip()
        if name in ("link", "unlink", "help"):
            return await self._about_oneself(key, said, name)
        if name not in COMMANDS:
            raise replies.unknown_command(name, nearest(name, COMMANDS))
        text, options = split_options(text, COMMANDS[name].options)
        run, linked = await self.store.read(
            lambda tx: (self._run(tx, said, found["run"]), tx.access.linked(said.member))
        )
        order = Order(name, text, options)
        if run:
            order = replace(order, run_id=run.id, revision=await self.store.read(partial(_revision, said, run)))
        else:
            order = await self._new(said, order)
        caller = await self._caller(said, name, run.repo if run else order.repo or "", linked)
        await self.direct.ask(caller, order, None, partial(self._accepted, key, said, order))
        return None

    def _run(self, tx: Tx, said: Said, start: str | None) -> Run | None:
        if not start or said.how == "reply":
            return run_in(tx, said)
        if len(found := tx.runs.starting_with(start)) != 1:
            raise Problem(f"{'Several runs start' if found else 'No run starts'} with `{start}`.")
        return tx.runs.get(found[0])

    async def _new(self, said: Said, order: Order) -> Order:
        if order.name not in ("plan", "build"):
            raise Problem(f"Say that in a run's thread, or name the run: `/{order.name} r_1a2b3c`.")
        channel, named = self.config.channels.get(said.channel), REPO.match(order.text)
        # A goal may start with a path, such as `src/theme.py`.
        if named and (
            not channel
            or channel.shows(named[1])
            or _owner(named[1]) == _owner(channel.repo)
            or await self.direct.desk.forge.visibility(named[1])
        ):
            order = replace(order, repo=named[1], text=order.text[named.end() :])
        elif channel:
            order = replace(order, repo=channel.repo)
        if not order.repo or not order.text:
            raise Problem(f"Say what to do{'' if channel else ', and where'}: `/{order.name} [owner/repo] GOAL`.")
        return order

    async def _caller(self, said: Said, name: str, repo: str, linked: Person | None) -> Caller:
        forge, listed = self.direct.desk.forge, self.config.users.get(said.member)
        try:
            if not (login := listed or (linked and linked.login)):
                raise Problem(
                    "That needs write access on GitHub, and I do not know who you are there: `/shipmate link`."
                )
            person = await forge.writer(repo, login)
            if not person or (linked and not listed and person.id != linked.id):  # A login can change hands.
                raise Problem(f"`/{name}` needs write access to the repository, which `{login}` does not have.")
            channel = self.config.channels.get(said.channel)
            if not (channel and channel.shows(repo)) and not (await forge.describe(repo)).public:
                raise Problem("That repository is private, and the operator has not tied this channel to it.")
        except Problem as problem:
            facts = (f"slack:{said.member}", name, repo, None, f"refused: {problem.text}")
            await self.store.write(lambda tx: tx.records.audit(*facts))
            raise
        return Caller(said.member, "operator", "slack", person)

    def _accepted(self, key: str, said: Said, order: Order, tx: Tx, run_id: str, reply: Message) -> None:
        tx.inbox.handled(key)
        if run_id and run_id != order.run_id:
            self.reporter.begin(tx, run_id, said.channel, said.thread)
            if said.how == "command":
                reply = [
                    f"Started `{run_id}`. If no thread appears, invite me here and type `/shipmate status {run_id}`."
                ]
        self.reporter.try_again(tx, run_id)
        if said.how in ("mention", "reply"):
            self.reporter.react(tx, f"{key}/seen", said.channel, said.at)
        elif said.how == "command":
            reply = reply or ["Done."]
        self._reply(f"{key}/reply", said, reply, tx, tx.runs.get(run_id) if run_id else None)

    async def _about_oneself(self, key: str, said: Said, name: str) -> None:
        async def say(part: str, message: Message) -> None:
            await self.store.write(partial(self._reply, f"{key}/{part}", said, message))

        async def show(address: str, code: str) -> None:
            await say(code, [(f"Open {address} and enter ", Code(code), ". Enter only a code that you asked for.")])

        if name == "help":
            return await say("reply", replies.help_in_chat([(each.usage, each.summary) for each in COMMANDS.values()]))
        if said.how != "command":
            raise Problem(f"Type `/shipmate {name}`, whose answer only you can see.")
        if said.member in self.config.users:
            raise Problem(f"The operator has linked you to `{self.config.users[said.member]}`.")
        if name == "link" and not self.sign_in:
            raise Problem("Signing in needs a GitHub App. Ask the operator to add you to `users` under `[slack]`.")
        person = await self.sign_in(show) if self.sign_in and name == "link" else None

        def store(tx: Tx) -> None:
            tx.access.link(said.member, person)
            tx.records.audit(f"slack:{said.member}", name, person.login if person else "", None, "accepted")

        await self.store.write(store)
        return await say(
            "reply", [("You are linked to ", Strong(person.login), ".") if person else "You are unlinked."]
        )

    def _reply(self, key: str, said: Said, message: Message, tx: Tx, run: Run | None = None) -> None:
        """What was not said aloud to the bot is answered to its sender alone."""
        if said.how == "command":
            where = ChatPost(kind="response", to=said.respond_at)
        elif said.how == "mention":
            where = ChatPost(thread=said.thread)
        else:
            where = ChatPost(kind="whisper", to=said.member, thread=None if said.thread == said.at else said.thread)
        self.reporter.reply(tx, key, said.channel, where, message, run)


def _revision(said: Said, run: Run, tx: Tx) -> int | None:
    """The plan that the person had before them: a button's own, or else the last one posted before they wrote."""
    letters = [tx.outbox.get(plan_key(run, row.path)) for row, _ in tx.runs.standing(run).plans]
    shown = (number for number, each in enumerate(letters, 1) if each and each.remote_id and each.remote_id < said.at)
    return said.revision or (max(shown, default=0) if any(letters) else None)  # It may have no thread here.


def _owner(repo: str) -> str:
    return repo.partition("/")[0].lower()
