"""The commands so far, with undo and redo."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ..models.commands import AnyCommand, Suggest


@dataclass(frozen=True)
class Log:
    commands: tuple[AnyCommand, ...] = ()
    undone: tuple[AnyCommand, ...] = ()
    # The first so many came from a file, where void commands are left out, so they cannot be undone.
    opened: int = 0

    @classmethod
    def opening(cls, commands: Sequence[AnyCommand]) -> "Log":
        return cls(tuple(commands), opened=len(commands))

    def add(self, command: AnyCommand) -> "Log":
        """The same command twice running counts once."""
        if self.commands[-1:] == (command,):
            return self
        if not command.typed:
            undone = self.undone if isinstance(command, Suggest) else ()
            return replace(self, commands=(*self.commands, command), undone=undone)
        recent = [each for each in self.commands[self.opened :] if each.slot != command.slot]
        return replace(self, commands=(*self.commands[: self.opened], *recent, command))

    @property
    def last(self) -> AnyCommand | None:
        """What `undo` would take back."""
        at = self._last_at()
        return None if at is None else self.commands[at]

    def undo(self) -> "Log":
        if (at := self._last_at()) is None:
            return self
        commands = self.commands[:at] + self.commands[at + 1 :]
        return replace(self, commands=commands, undone=(*self.undone, self.commands[at]))

    def redo(self) -> "Log":
        return replace(self, commands=self.commands + self.undone[-1:], undone=self.undone[:-1])

    def standing(self) -> list[AnyCommand]:
        """Without void commands, so that a saved file holds no words that the person took back."""
        latest = {each.slot: at for at, each in enumerate(self.commands)}
        return [each for at, each in enumerate(self.commands) if each.slot is None or latest[each.slot] == at]

    def _last_at(self) -> int | None:
        for at in reversed(range(self.opened, len(self.commands))):
            if not self.commands[at].typed and not isinstance(self.commands[at], Suggest):
                return at
        return None
