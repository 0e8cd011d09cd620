"""One slip in one line of the shipped rules is reported on or next to that line, and nothing else is reported."""

import functools
import random
import re

import pytest
from support import slow
from tilewright import RulesError
from tilewright._compiler.pipeline import checked_rules
from tilewright._compiler.syntax.parser import parse_file
from tilewright._loading import completed
from tilewright._selection import select

RULES = ["carcassonne+traders+sell_tile+bishop+dirt_road+inns+river", "neom"]


def without_one(signs):
    def drop(line, generator):
        # Within a sentence these signs mean nothing.
        found = [m.start() for m in re.finditer(r'"[^"]*"|#.*|.', line) if m[0] in signs]
        at = generator.choice(found) if found else len(line)
        return line[:at] + line[at + 1 :]

    return drop


def without_a_quote(line, generator):
    return "".join(generator.choice([line.partition, line.rpartition])('"')[::2])


def misspelt(line, generator):
    word = re.match(r" *([a-z]*)", line)[1]
    at = generator.randrange(len(word) or 1)
    return line.replace(word, word[:at] + generator.choice(["", word[at : at + 1] * 2]) + word[at + 1 :], 1)


SLIPS = {
    "one space more": lambda line, _: " " + line,
    "one space less": lambda line, _: line.removeprefix(" "),
    "one level more": lambda line, _: "  " + line,
    "one level less": lambda line, _: line.removeprefix("  "),
    "no colon": without_one({":"}),
    "no bracket": without_one(set("()[]")),
    "no quote": without_a_quote,
    "misspelt": misspelt,
}


@functools.cache
def shipped(rules):
    """Return the selection, and each line of code in it as its file, its number and the lines of that file."""
    selection = completed(select(rules))
    files = {path: data.decode().split("\n") for path, data in checked_rules(selection).files.items()}
    return selection, [
        (path, number, lines)
        for path, lines in files.items()
        for number, line in enumerate(lines, 1)
        if path.endswith(".rules") and line.strip()[:1] not in ("", "#")
    ]


def slipped(rules, slip, count):
    """Yield the file, the line and the new text for slips that make a syntax error. Others leave valid syntax."""
    generator = random.Random(f"{rules} {slip}")
    code = shipped(rules)[1]
    for path, number, lines in generator.sample(code, len(code)):
        line = SLIPS[slip](lines[number - 1], generator)
        text = "\n".join([*lines[: number - 1], line, *lines[number:]])
        if count and line != lines[number - 1] and parse_file(text, path).problems:
            count -= 1
            yield path, number, text


def mistakes_with(rules, path, text):
    with pytest.raises(RulesError) as raised:
        checked_rules(shipped(rules)[0], {path: text.encode()})
    return raised.value.problems


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("slip", SLIPS)
@pytest.mark.parametrize("count", [3, slow(25)])
def test_a_slip_gives_one_message_on_or_next_to_its_line(rules, slip, count):
    cases, noisy = list(slipped(rules, slip, count)), []
    for path, number, text in cases:
        problems = mistakes_with(rules, path, text)
        if len(problems) > 1 or problems[0].place.file != path or abs(problems[0].place.line - number) > 1:
            noisy.append((path, number, problems))
    # A line that is off by a whole level may be valid where it lands, and so pass the blame on.
    assert len(cases) == count and len(noisy) <= (1 + count // 8 if "level" in slip else count // 25), noisy


@pytest.mark.parametrize("rules", RULES)
def test_a_file_that_is_cut_off_has_at_most_one_syntax_error_in_its_last_lines(rules):
    generator = random.Random(rules)
    for path, number, lines in generator.sample(shipped(rules)[1], 40):
        last = lines[number - 1]
        file = parse_file("\n".join([*lines[: number - 1], last[: generator.randrange(len(last))]]), path)
        assert len(file.problems) <= 1, file.problems
        if file.problems and file.declarations:
            assert file.declarations[-1].place.line <= file.problems[0].place.line <= number
