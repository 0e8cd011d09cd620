import pytest
from tilewright._build import composed
from tilewright._host import catalogue
from tilewright._play.examples import Examiner, examples_of
from tilewright._selection import select

EXAMPLES = [
    example
    for offer in catalogue().offers
    for example in examples_of(composed(select(offer.name)))
    if example.module == offer.name
]
EXAMINER = Examiner(EXAMPLES, "python")


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: f"{example.module}: {example.title}")
def test_a_shipped_example_passes(example):
    assert EXAMINER.run(example) is None
