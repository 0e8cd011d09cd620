"""A message carries what it refers to, so that nobody has to search its text."""

import pickle
import random

import tilewright
from support import VILLAGE, record
from tilewright._errors import seat_name, sentence_of
from tilewright._runtime.explain.sentences import filled_in
from tilewright._service.service import Service


def test_filling_in_never_changes_the_text_and_finds_every_seat_outside_backticks():
    generator = random.Random(1)
    for _ in range(2000):
        texts = ["".join(generator.choices(["`", "p", "p2", " ", "a", "1", "\n"], k=4)) for _ in range(3)]
        sentence = filled_in(texts, [seat_name(11), sentence_of("p12")])
        assert str(sentence) == f"{texts[0]}p11{texts[1]}p12{texts[2]}"
        assert (11 in sentence.seats()) == (texts[0].count("`") % 2 == 0)
        assert 12 not in sentence.seats()


def test_a_quoted_name_may_hold_a_value():
    sentence = filled_in(["The `deck ", "` of p1 is not `", "`."], [sentence_of("2"), seat_name(2)])
    assert (sentence.first_quoted(), sentence.seats()) == ("deck 2", [1])
    assert sentence.with_names(["Ann", "Bo"]) == "The `deck 2` of Ann is not `p2`."


def test_a_refusal_compares_and_prints_by_its_public_fields():
    refusal = tilewright.replay(record(VILLAGE, seed=1), backend="python").why_not("place 1,0 0", 0)
    plain = tilewright.Refusal(refusal.rule, refusal.message, refusal.file, refusal.line)
    assert (refusal, repr(refusal), hash(refusal)) == (plain, repr(plain), hash(plain))
    assert pickle.loads(pickle.dumps(refusal))._sentence.seats() == [2, 1]


def test_a_client_is_told_which_pieces_of_a_message_are_seats():
    service = Service(backend="python")
    created = service.call("create", {"record": record(VILLAGE, seed=1)})

    def why_not(player, move):
        request = {"game": created["game"], "token": created["seats"][player], "move": move}
        return service.call("why_not", request)["refusal"]

    refusal = why_not(0, "place 1,0 0")
    assert "".join(part["text"] for part in refusal["parts"]) == refusal["message"]
    assert [part for part in refusal["parts"] if "player" in part] == [
        {"text": "p2", "player": 1},
        {"text": "p1", "player": 0},
    ]
    typed_by_the_user = why_not(1, "p1")
    assert "`p1`" in typed_by_the_user["message"] and "parts" not in typed_by_the_user
