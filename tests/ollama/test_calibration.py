import math
import random

import pytest

from paramemd.extract.ollama.calibration import calibrate
from paramemd.extract.ollama.client import Reply, Token
from paramemd.extract.ollama.questions import KEEP, REPLACES

EACH = len(KEEP.probes) // 2


def model(gap, lean=0.0, scale=1.0, seed=0):
    dice = random.Random(seed)
    return calibrate(*([lean + scale * dice.gauss(mean, 1) for _ in range(EACH)] for mean in (gap / 2, -gap / 2)))


def test_a_model_that_guesses_hardly_ever_earns_trust():
    assert sum(model(0, seed=seed).weight > 0 for seed in range(300)) <= 3


def test_a_model_that_always_agrees_or_has_it_backwards_earns_none():
    assert calibrate([9.0] * EACH, [9.0] * EACH).reach == model(-4).reach == 0


def test_a_better_model_reaches_further():
    assert 0 < model(1.8).reach < model(3).reach < model(8).reach


def test_how_a_model_leans_and_how_loud_it_is_do_not_matter():
    assert model(2).evidence(0.4) == pytest.approx(model(2, lean=-7, scale=10).evidence(-3))


def test_no_answer_goes_past_the_reach():
    trust = model(2)
    assert trust.evidence(1e9) == -trust.evidence(-1e9) == trust.reach


def test_a_label_is_read_however_the_model_splits_it():
    chances = {" Yes": 0.3, "y": 0.3, "N": 0.2, "yesterday": 0.1, " ": 0.1}
    reply = Reply("y", [Token(token, math.log(chance)) for token, chance in chances.items()], finished=False)
    assert REPLACES.read(reply) == pytest.approx({"Yes": 0.75, "No": 0.25})
