"""Any agent that speaks the Agent Client Protocol."""

import asyncio
import importlib
from dataclasses import replace

from bot.adapters.agents import gemini, opencode
from bot.adapters.agents.base import Call, failure
from bot.adapters.agents.program import Custom
from bot.adapters.agents.streams import Output
from bot.domain.agents import Reply

# The protocol has no switch for a repository's hooks and servers, so the files of the agents we know are hidden.
REPOSITORY_FILES = (".claude", ".mcp.json", ".codex", *gemini.REPOSITORY_FILES, *opencode.REPOSITORY_FILES)
LAST_WORDS_SECONDS = 1


class Acp(Custom):
    enforces = frozenset({"max_turns"})

    async def talk(self, call: Call) -> Reply:
        # The SDK takes most of a second to import, which neither every start nor the event loop should spend.
        await asyncio.to_thread(importlib.import_module, "acp")
        from bot.adapters.agents.acp_client import Conversation

        program = self.as_written(call, {})
        # Some agents keep their conversations there, and `state` lasts until the next round.
        env = {"XDG_DATA_HOME": self.config.env.get("XDG_DATA_HOME") or call.workspace.where("state"), **program.env}
        program = replace(program, env=env, stdin=None, files=call.images, hidden=REPOSITORY_FILES)
        async with call.workspace.start(self.completed(call, program)) as process:
            assert process.stdin
            stdout, stderr = (Output(name, getattr(process, name), call.listener) for name in ("stdout", "stderr"))
            following = asyncio.create_task(stderr.follow())
            try:
                return await Conversation(call, process.stdin, stdout, "model" in self.config.placeholders).hold()
            except ConnectionError:
                await asyncio.wait([following], timeout=LAST_WORDS_SECONDS)
                return failure(str(stderr)[-4000:] or "It closed the connection.", process.returncode)
            finally:
                following.cancel()
