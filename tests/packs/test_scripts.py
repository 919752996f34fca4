"""The script parser, by example and by fuzzing."""

import random
from enum import IntEnum

import pytest
from packs.samples import load
from packs.scripts import Writer

import meeplegym as mg
from meeplegym.envs.core.packs.parser import parse_script
from meeplegym.envs.core.packs.printer import in_words
from meeplegym.envs.core.packs.recall import recall_script
from meeplegym.envs.core.packs.reference import vocabularies
from meeplegym.envs.core.packs.store import store_script
from meeplegym.envs.core.packs.vocabulary import Name, Script, Vocabulary
from meeplegym.envs.core.packs.writer import as_text
from meeplegym.envs.packfiles.loading import standard_pack
from meeplegym.envs.registry import find_game

from support.duel import EFFECTS, GAME

SCRAPS = (
    *"()[],;=.'\"#\\:*-+/{}@ \n\t\0\u201c\u2212\ud800é",
    *("not ", " and ", "lambda", "1e999", "1j", "0x7", "9" * 40, "None", "...", "**", "f'{x}'"),
    *("__import__('os')", "b''", "()", "[[", ":=", " if ", " for ", "min(", "true", "1.5"),
)


def parse(text):
    return parse_script(text, EFFECTS, {})


@pytest.mark.parametrize(
    "text",
    [
        "Damage(2, Target=ME);  Heal(1).",
        "damage(amount=2.0, target=\u201cme\u201d), heal(+1)",
        "damage(2,\n  me)\n  heal(1);",
        "[damage\uff08\uff12, me\uff09, heal(1)]",
    ],
)
def test_one_script_in_many_spellings(text):
    assert as_text(parse(text), load()) == "damage(amount=2, target=me); heal(amount=1)"


def test_a_game_may_use_the_words_of_python():
    words, verb = Vocabulary("effects", ""), IntEnum("Verb", "RETURN")
    words.add(verb.RETURN, "", **{"from": Name(IntEnum("Pile", "CLASS OR"))})
    for text, pile in (("return(from=class)", 1), ("return('or')", 2)):
        script = parse_script(text, words, {})
        assert script.calls[0]["from"] == pile
        assert parse_script(as_text(script, load()), words, {}) == script


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("damge(1)", "Did you mean 'damage'"),
        ("damage(1, targt=me)", "Did you mean 'target'"),
        ("damage(1, fo)", "Did you mean 'foe'"),
        ("damage", "damage needs amount"),
        ("damage(21)", "from 0 to 20"),
        ("damage(1.5)", "whole number"),
        ("damage(1", "never closed"),
        ("Deal 3 damage", "write words with their arguments in brackets"),
        ("damage(1) # heal(2)", "cannot hold #"),
        ("damage(hand(me) / 2)", "use \\+ - \\* //"),
        ("heal(1);" * 126, "at most 1000 characters"),
        ("when(1, " * 10 + "heal(1)" + ")" * 10, "nested at most 10 deep"),
        ("when(1, " + "[" * 150 + "]" * 150 + ")", "nested at most 10 deep"),
        ("heal(" + "-" * 900 + "1)", "nested at most 10 deep"),
    ],
    ids=lambda value: value[:20],
)
def test_a_mistake_is_named(text, cause):
    with pytest.raises(ValueError, match=cause):
        parse(text)


def garbled(text, rng):
    for _ in range(rng.randint(1, 3)):
        start = rng.randrange(len(text) + 1)
        stop = start + rng.choice((0, 0, 1, 5))
        text = text[:start] + rng.choice((*SCRAPS, "", text[start:stop] * 2)) + text[stop:]
    return text


@pytest.mark.parametrize("name", ["duel", *mg.games()])
def test_any_text_is_refused_or_prints_back_to_the_same_script(name):
    game = GAME if name == "duel" else find_game(name)
    pack, rng = standard_pack(name, game.schema), random.Random(name)
    writer, every, read, refused = Writer(rng, pack.ids), vocabularies(game.schema), 0, 0
    for _ in range(3000):
        words = rng.choice(every)
        text = writer.script(words, depth=2)
        try:
            script = parse_script(rng.choice((text, garbled(text, rng))), words, pack.ids)
        except ValueError as error:
            assert type(error) is ValueError and str(error)
            refused += 1
            continue
        read += 1
        assert parse_script(as_text(script, pack), words, pack.ids) == script
        assert "{" not in in_words(script, pack)
    assert read > 1000 and refused > 1000


@pytest.mark.parametrize("name", mg.games())
def test_a_stored_script_is_recalled_in_the_same_words(name):
    game = find_game(name)
    pack, content, recalled = standard_pack(name, game.schema), game.rules.content(), 0
    for row in (row for rows in pack.rows.values() for row in rows):
        for column, script in row:
            if isinstance(script, Script) and _is_storable(script, content):
                first = store_script(content, script)
                again = recall_script(content, first, row.column(column).vocabulary)
                assert in_words(again, pack) == in_words(script, pack)
                recalled += bool(script)
    assert recalled > 50


def _is_storable(script, content):
    """A game keeps some scripts, such as lasting ones, in fields of their own."""
    node = content.effects.items[0]
    return all(hasattr(node, name) for call in script.walk() for name in call.word.parameters)
