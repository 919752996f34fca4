"""Finds every problem of a pack in one go.

A game checks how rows fit together only when each is valid alone. So the bad cells are filled in
from other rows, twice over, and what is wrong both times was wrong all along.
"""

from collections import defaultdict

from meeplegym.envs.core.packs.pack import Pack
from meeplegym.envs.core.packs.schema import Schema
from meeplegym.envs.core.packs.source import Findings, Line, PackError, Problem, Source
from meeplegym.envs.core.packs.spelling import keyword


def all_problems(
    schema: Schema, source: Source, standard: Source, findings: Findings, found: list[Problem]
) -> list[Problem]:
    """What reading and validation found, without knock-on problems and with the hidden ones."""
    told = {(problem.where, problem.column) for problem in findings.problems}
    missed = [f"unknown id in {table} " for table in findings.unread]
    problems = findings.problems + [
        problem
        for problem in found
        if (problem.where, problem.column) not in told
        and not any(words in problem.cause for words in missed)
    ]
    if findings.unread:
        places = {line.where for lines in source.tables.values() for line in lines}
        return [p for p in problems if p in findings.problems or _is_local(p, places)]
    first, second = (_once_mended(schema, source, standard, found, donor) for donor in (0, -1))
    return problems + [problem for problem in first if problem in second and problem not in found]


def _is_local(problem: Problem, rows: set[str]) -> bool:
    return problem.where in rows or ", setting " in problem.where


def _once_mended(
    schema: Schema, source: Source, standard: Source, found: list[Problem], donor: int
) -> list[Problem]:
    bad: dict[str, set[str]] = defaultdict(set)
    for problem in found:
        bad[problem.where].add(problem.column)
    mended = source.copy()
    for table, lines in mended.tables.items():
        donors = [line for line in lines if line.where not in bad] or standard.tables.get(table)
        lines[:] = [line for line in lines if "id" not in bad.get(line.where, ())]
        originals = {keyword(line.cells["id"]): line for line in standard.tables.get(table, ())}
        for line in lines:
            if donors and line.where in bad:
                original = originals.get(keyword(line.cells.get("id", "")))
                _borrow(line, original or donors[donor], bad[line.where])
    bad_settings = any(", setting " in where for where in bad)
    if bad_settings:
        mended.settings = standard.copy().settings
    try:
        Pack(schema, mended)
    except PackError as error:
        # A game's own checks name a row as "place (id)".
        rows = {line.where for lines in mended.tables.values() for line in lines}
        return [
            problem
            for problem in error.problems
            if (place := problem.where.rpartition(" (")[0]) not in bad
            and problem.where not in rows
            and (place in rows or not bad_settings)
        ]
    return []


def _borrow(line: Line, donor: Line, columns: set[str]) -> None:
    line.cells = {name: cell for name, cell in line.cells.items() if name not in columns}
    line.cells |= {name: cell for name, cell in donor.cells.items() if name in columns}
