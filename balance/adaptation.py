"""Asks an experiment's questions again, of players that have trained on each version."""

import shutil
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from meeplegym.agents.network.neural import MODEL_FILE
from meeplegym.balance.estimates import HOLDS, RISK, Sample, Verdict, games_needed, judge, mean_of
from meeplegym.balance.lab import FRESH, Job, Lab, LineUp, line_up_name, version_key
from meeplegym.balance.measures import find_measure
from meeplegym.balance.pages.draft import Contrast, Draft, Finding, Panel, Row, Section, Table, cell
from meeplegym.balance.pages.wording import amount, columns, counted, estimate_in, gap_range
from meeplegym.envs.core.files import names_in
from meeplegym.envs.runtime.setup import Setup

Trainer = Callable[..., object]
"""`meeplegym.train`, or a function that takes its arguments and leaves a model in `out`."""
ADAPTED, STEPS = "adapted", 1_000_000
CHANGES = "changes"
_SHARPEN = 4
"""As the shipped models, it plays its favourite moves more often than it did in training."""
_FIRST = 6 * FRESH
_SHOWN = {
    "Question": cell("question"),
    "What": cell("title"),
    "Players": cell("players"),
    "Before": lambda row: amount(row["before"], row["share"]),
    "After": lambda row: amount(row["after"], row["share"]),
    "Change (range)": lambda row: gap_range(estimate_in(row, "change"), row["share"]),
}


@dataclass(frozen=True)
class Adaptation:
    train: Trainer
    steps: int
    start: str | None
    """The model that each version's players start from."""
    threads: int | None

    def _model(self, lab: Lab, setup: Setup, folder: Path) -> str:
        """A run that was stopped goes on, and one that ended leaves only its model."""
        run = folder / version_key(setup)
        if not (model := run.with_suffix(".safetensors")).exists():
            resume = bool(names_in(run))
            self.train(
                setup.game,
                out=run,
                steps=self.steps,
                against="self",
                start_from=self.start,
                tune={"sharpen": _SHARPEN},
                resume=resume,
                seed=lab.seed,
                threads=self.threads,
                content=setup.pack,
                **setup.option_values,
            )
            (run / MODEL_FILE).replace(model)
        shutil.rmtree(run, ignore_errors=True)
        return str(model)

    def _rows(
        self, lab: Lab, contrast: Contrast, games: int, folder: Path, risk: float
    ) -> Iterator[Row]:
        setups = contrast.before, contrast.after
        tables: dict[str, Sequence[LineUp]] = {line_up_name(lab.agents): [lab.agents] * 2}
        tables |= {self.start: [self.start] * 2} if self.start else {}
        tables[ADAPTED] = [self._model(lab, setup, folder) for setup in setups]
        usual: dict[str, tuple[Sample, Sample]] = {}
        for players, agents in tables.items():
            jobs = (Job(s, own, games, _FIRST) for s, own in zip(setups, agents, strict=True))
            played = list(lab.play_each(jobs))
            for name in contrast.metrics:
                was, now = (find_measure(r.setup, name).sample(r) for r in played)
                measure, first = find_measure(setups[0], name), usual.setdefault(name, (was, now))
                change, earlier = was.change_to(now), first[0].change_to(first[1])
                # The same deals pair the two answers too.
                pulls = (now.pulls - was.pulls - first[1].pulls + first[0].pulls) * games
                shift = replace(
                    change, value=change.value - earlier.value, error=mean_of(pulls).error
                )
                gap, margin = shift.interval(risk), measure.margin(lab.margin, first[0].value)
                word = judge(gap, margin) if players == ADAPTED else None
                needed = games_needed(gap, margin, games) if word == Verdict.UNSURE else None
                words = {Verdict.LEVEL: HOLDS, Verdict.UNSURE: Verdict.UNSURE.value}
                yield (
                    {"question": contrast.question, "metric": name, "title": measure.title}
                    | {"share": measure.share, "players": players, "games": change.games}
                    | {"before": was.value, "after": now.value}
                    | columns("change", change.interval())
                    | {"verdict": words.get(word, CHANGES) if word else None}
                    | {"games_needed": needed}
                )

    def extend(self, lab: Lab, draft: Draft, games: int) -> Draft:
        if not draft.contrasts:
            return replace(draft, summary=f"{draft.summary} Nothing stood out to train on.")
        risk = RISK / sum(len(contrast.metrics) for contrast in draft.contrasts)
        with TemporaryDirectory() as spare:
            folder = (lab.folder.path if lab.folder else Path(spare)) / ADAPTED
            rows = [r for one in draft.contrasts for r in self._rows(lab, one, games, folder, risk)]
        note = (
            f"A network started from {self.start or 'nothing'} and played itself for "
            f"{self.steps:,} decisions on each version. Each line-up then met the same "
            f"{counted(games, 'fresh game')}. The ranges leave out the luck of training."
        )
        panel = Panel("", "", Table("adaptation", rows, _SHOWN))
        return replace(
            draft,
            findings=[*draft.findings, *(_finding(r, rows) for r in rows if r["verdict"])],
            sections=[*draft.sections, Section("Players who adapt", note, [panel])],
        )


def _finding(row: Row, rows: list[Row]) -> Finding:
    own = [r for r in rows if (r["question"], r["metric"]) == (row["question"], row["metric"])]
    answers = [
        f"With {r['players']} players it goes from {amount(r['before'], r['share'])} to "
        f"{amount(r['after'], r['share'])}: {gap_range(estimate_in(r, 'change'), r['share'])}."
        for r in own
    ]
    started = [r for r in own[1:-1] if row["change_low"] <= r["change"] <= row["change_high"]]
    if started and row["verdict"] == CHANGES:
        answers.append(f"{started[0]['players']} gives that answer untrained, so skill changes it.")
    if row["games_needed"]:
        answers.append(f"About {row['games_needed']:,} --games would settle it.")
    says = {HOLDS: "holds", CHANGES: "changes"}.get(row["verdict"], "is not shown to change")
    headline = f"{row['title']}, {row['question']}: the answer {says} when players adapt"
    return Finding("Adaptation", headline, " ".join(answers), row["metric"])
