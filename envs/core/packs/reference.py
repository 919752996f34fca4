"""Describes columns and script words, for the manual and for the notes in exported packs."""

from collections.abc import Iterator

from meeplegym.envs.core.packs.cells import Column
from meeplegym.envs.core.packs.pack import Pack
from meeplegym.envs.core.packs.schema import Fields, Schema
from meeplegym.envs.core.packs.templates import outline
from meeplegym.envs.core.packs.values import as_cell, cell_text, setting_names
from meeplegym.envs.core.packs.vocabulary import (
    Amount,
    Condition,
    Effects,
    Flag,
    Name,
    Names,
    Number,
    Parameter,
    Ref,
    Vocabulary,
    Word,
)


def holds(column: Column) -> str:
    """What may be typed in a column."""
    if column.item:
        return f"a list{f' of {column.span}' if column.span else ''}, each {holds(column.item)}"
    if column.vocabulary:
        return f"a script of {column.vocabulary.name}"
    if column.ref:
        return f"an id in {column.ref.table}"
    if column.keywords:
        return f"one of {', '.join(column.keywords)}"
    if column.hint is bool:
        return "yes or no"
    return column.span or "a number" if column.holds_number else "text"


def default_of(model: type[Fields], name: str, pack: Pack) -> str:
    declared = model.model_fields[name]
    if declared.is_required():
        return "required"
    default = as_cell(declared.get_default(call_default_factory=True), model.column(name), pack)
    return "empty" if default in ("", []) else cell_text(default)


def meaning_of(model: type[Fields], name: str) -> str:
    return " ".join((model.model_fields[name].description or "").split())


def explain(model: type[Fields], name: str) -> str:
    return f"{meaning_of(model, name)} Holds {holds(model.column(name))}.".strip()


def vocabularies(schema: Schema, procedures: bool = True) -> list[Vocabulary]:
    """Those of the columns first, then those that their words lead to."""
    columns = [group.column(name) for _, group, name in setting_names(schema.settings)]
    tables = schema.tables if procedures else schema.card_tables
    columns += [table.row.column(name) for table in tables for name in table.row.model_fields]
    found = list(dict.fromkeys(column.vocabulary for column in columns if column.vocabulary))
    for words in found:
        found += [inner for inner in dict.fromkeys(_inner(words)) if inner not in found]
    return found


def _inner(words: Vocabulary) -> Iterator[Vocabulary]:
    for word in words.words.values():
        for parameter in word.parameters.values():
            if isinstance(parameter, Effects):
                yield parameter.words
            elif isinstance(parameter, Amount | Condition):
                yield parameter.queries


def signature(word: Word) -> str:
    parts = [name + _default(parameter) for name, parameter in word.parameters.items()]
    return f"{word.name}({', '.join(parts)})" if parts else word.name


def _default(parameter: Parameter) -> str:
    """`...` stands for a default that cannot be typed, such as "any"."""
    if parameter.default is None:
        return ""
    if isinstance(parameter, Name):
        members = parameter.members.items()
        if isinstance(parameter, Names):
            return f"=[{', '.join(n for n, m in members if parameter.default >> m & 1)}]"
        return "=" + next((name for name, m in members if m == parameter.default), "...")
    if isinstance(parameter, Effects | Ref):
        return "=[]" if isinstance(parameter, Effects) else "=..."
    return f"={parameter.default}".lower()


def word_meaning(word: Word) -> str:
    return outline(word.meaning, word.flags)


def takes(parameter: Parameter) -> str:
    """What may be given as an argument."""
    match parameter:
        case Number():
            return f"{parameter.low} to {parameter.high}"
        case Amount():
            return f"{parameter.low} to {parameter.high}, or arithmetic on {parameter.queries.name}"
        case Condition():
            return f"a condition on {parameter.queries.name}"
        case Flag():
            return "yes or no"
        case Name():
            how_many = "any" if isinstance(parameter, Names) else "one"
            return f"{how_many} of {', '.join(parameter.members)}"
        case Ref():
            return f"an id in {parameter.table}"
    return f"one or a list of {parameter.words.name}"
