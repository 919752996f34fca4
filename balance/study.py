"""The result that callers get."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from meeplegym.balance.pages.draft import Row


@dataclass(frozen=True)
class Study:
    """The result of an experiment. `data` is what results.json holds."""

    data: dict[str, Any] = field(repr=False)
    folder: Path | None

    @property
    def findings(self) -> list[Row]:
        return list(self.data["findings"])

    @property
    def tables(self) -> dict[str, list[Row]]:
        return dict(self.data["tables"])

    def __str__(self) -> str:
        lines = [self.data["summary"]]
        for finding in self.findings:
            lines.append(f"- {finding['headline']}. {finding['evidence']}")
            if others := finding["other_agents"]:
                lines.append("  " + "; ".join(f"{name}: {word}" for name, word in others.items()))
            if finding.get("next_step"):  # the first release had none
                lines.append(f"  Next: {finding['next_step']}")
            if finding.get("command"):
                lines.append(f"    {finding['command']}")
        return "\n".join(lines)
