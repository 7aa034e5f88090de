"""The line being typed, with its editing keys and its history, under the transcript."""

import asyncio
import time
from collections import deque
from contextlib import suppress

from prompt_toolkit import PromptSession
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.input import Input
from prompt_toolkit.key_binding import KeyBindings
from prompt_toolkit.output import ColorDepth, Output
from prompt_toolkit.output.vt100 import Vt100_Output

from ui.terminal.keyboard import LONGEST_LINE, Keyboard, Typed
from ui.terminal.text import clipped


class Editor(Keyboard):
    """Its event loop runs only inside `wait`, so that the transcript and the editor never write at once."""

    def __init__(self, keys: Input, output: Output, *, colour: bool) -> None:
        super().__init__(attended=True)
        if isinstance(output, Vt100_Output):
            output.enable_cpr = False  # One line needs no report of where the cursor is.
        self._output = output
        self._style = "ansibrightblack" if colour else ""
        self._status = ""
        self._begun: float | None = None
        self._lines: deque[Typed] = deque()
        self._interrupted = False
        self._stale = False
        self._woken = asyncio.Event()
        self._loop = asyncio.new_event_loop()
        self._session: PromptSession[str] = PromptSession(
            self._head,
            key_bindings=self._own_keys(),
            wrap_lines=False,
            enable_suspend=True,
            erase_when_done=True,
            reserve_space_for_menu=0,
            color_depth=ColorDepth.DEPTH_4_BIT if colour else ColorDepth.DEPTH_1_BIT,
            input=keys,
            output=output,
        )
        self._session.default_buffer.accept_handler = self._accept
        self._session.default_buffer.on_text_changed += self._changed
        self._editing = self._loop.create_task(self._edit())

    def next_line(self) -> Typed | None:
        if self._lines:
            return self._lines.popleft()
        if self._interrupted:
            raise KeyboardInterrupt
        if self._editing.done():
            self._editing.result()
            raise EOFError
        return None

    def wait(self, status: str, seconds: float) -> None:
        if self._stale or status != self._status:
            self._status, self._stale = status, False
            self._session.app.invalidate()
        self._loop.run_until_complete(self._until_woken(seconds))

    def wake(self) -> None:
        with suppress(RuntimeError):  # The editor has closed.
            self._loop.call_soon_threadsafe(self._woken.set)

    def make_room(self) -> None:
        if not self._stale and self._session.app.is_running:
            self._session.app.renderer.erase()
        self._stale = True

    def close(self) -> None:
        for task in (tasks := asyncio.all_tasks(self._loop)):
            task.cancel()
        if tasks:
            self._loop.run_until_complete(asyncio.wait(tasks))
        self._loop.close()

    async def _edit(self) -> None:
        with suppress(EOFError, OSError):  # Ctrl-D, or the terminal has hung up.
            await self._session.prompt_async(handle_sigint=False, set_exception_handler=False)
        self._woken.set()

    async def _until_woken(self, seconds: float) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._woken.wait(), seconds)
        self._woken.clear()

    def _head(self) -> StyleAndTextTuples:
        """The status takes at most two thirds of the line."""
        status = clipped(self._status, 2 * self._output.get_size().columns // 3)
        return [(self._style, f"{status} > " if status else "> ")]

    def _own_keys(self) -> KeyBindings:
        keys = KeyBindings()

        @keys.add("f1")
        def show_rules(_: object) -> None:
            self._hand_over(Typed("rules", time.monotonic()))

        @keys.add("c-c")
        def interrupt(_: object) -> None:
            self._interrupted = True
            self._woken.set()

        return keys

    def _changed(self, buffer: Buffer) -> None:
        self.last_pressed = time.monotonic()
        self._begun = (self._begun or self.last_pressed) if buffer.text else None

    def _accept(self, buffer: Buffer) -> bool:
        """Returns whether to keep the text. A paste may have brought line breaks."""
        self.last_pressed = time.monotonic()
        text = " ".join(buffer.text[:LONGEST_LINE].splitlines()).strip()
        self._hand_over(Typed(text, self._begun or self.last_pressed, buffer.text))
        self._begun = None
        return False

    def _hand_over(self, typed: Typed) -> None:
        self._lines.append(typed)
        self._woken.set()
