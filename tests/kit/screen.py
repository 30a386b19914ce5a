"""`shipmate` in a real pseudo-terminal, read as a person would read it."""

import contextlib

import pexpect
import pyte

from tests.kit.server import SHIPMATE, eventually

ROWS, COLUMNS = 200, 120


class Screen:
    def __init__(self, server, *args, cwd):
        env = server.env | {"TERM": "xterm-256color", "LANG": "C.UTF-8"}
        self.process = pexpect.spawn(SHIPMATE, list(args), env=env, cwd=cwd, dimensions=(ROWS, COLUMNS))
        self.process.delaybeforesend = None
        self._screen = pyte.Screen(COLUMNS, ROWS)
        self._screen.write_process_input = self.process.send
        self._stream, self._top = pyte.ByteStream(self._screen), 0

    def _lines(self):
        with contextlib.suppress(pexpect.TIMEOUT, pexpect.EOF):
            while True:
                self._stream.feed(self.process.read_nonblocking(2**16, 0))
        return [each.rstrip() for each in self._screen.display]

    @property
    def text(self):
        """From the line that was last typed."""
        return "\n".join(self._lines()[self._top :]).strip()

    async def shows(self, text):
        await eventually(lambda: f"{text!r} on the screen:\n{self.text}", lambda: text in self.text)
        return self.text

    async def ready(self):
        """Waits for an empty prompt, below the line that was last typed."""

        def probe():
            lines, row = self._lines(), self._screen.cursor.y
            return row > self._top and lines[row].endswith(">") and self._screen.cursor.x == len(lines[row]) + 1

        await eventually(lambda: f"the prompt:\n{self.text}", probe)
        return self.text

    async def press(self, keys):
        await self.ready()
        self._top = self._screen.cursor.y
        self.process.send(keys)

    async def say(self, line):
        """Types a line, and returns what stands there at the next prompt."""
        await self.press(f"{line}\r")
        return await self.ready()

    async def ends(self):
        await eventually(lambda: f"it to end:\n{self.text}", lambda: self.text is None or not self.process.isalive())
        return self.process.exitstatus
