import os
import sys
import threading
from pathlib import Path

import ctranslate2
import numpy as np
import pytest
import torch

from redaction import Config, Engine
from redaction.detection.model import SpanModel
from redaction.models.background import NICENESS, background
from redaction.models.encoder import Encoder
from redaction.models.runtime import Model
from tests.redaction.models.room import Room

DETECTOR = Path(Config().detector)


def test_the_detector_takes_a_call_for_each_core_that_it_may_use(monkeypatch):
    asked = []
    monkeypatch.setattr(ctranslate2, "Encoder", lambda _, **given: asked.append(given))
    monkeypatch.setenv("OMP_NUM_THREADS", "3")
    SpanModel(Config(device="cpu"))
    assert [(given["inter_threads"], given["intra_threads"]) for given in asked] == [(3, 1)]


def test_an_encoder_gives_the_same_states_in_halves(monkeypatch):
    sentences = [["the", "bus", "is", *["very"] * n, "late"] for n in (3, 0, 5, 1, 2)]
    whole = Encoder(DETECTOR, Config(), 512).encode(sentences)
    monkeypatch.setattr(ctranslate2, "Encoder", Room(2).cramped(ctranslate2.Encoder))
    in_halves = Encoder(DETECTOR, Config(), 512).encode(sentences)
    for (_, expected), (_, found) in zip(whole, in_halves, strict=True):
        assert found.shape == expected.shape
        assert np.corrcoef(found.flat, expected.flat)[0, 1] > 0.99


def test_every_model_of_auto_works_with_room_for_one_input(monkeypatch):
    rooms = {kind: Room(1) for kind in ("Encoder", "Translator")}
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    for kind, room in rooms.items():
        monkeypatch.setattr(ctranslate2, kind, room.cramped(getattr(ctranslate2, kind)))
    bus, printer = Engine().rewrite_many(["This damn bus is late again", "The fucking printer is broken"])
    assert bus.rewrite == "This bus is late again"
    assert "printer" in printer.rewrite
    assert all(max(room.sizes) > 1 for room in rooms.values())


def test_a_call_never_queues_behind_background_work():
    is_busy, may_end = threading.Event(), threading.Event()

    class OneAtATime:
        def __init__(self):
            self.turn = threading.Lock()

        def score_batch(self, inputs):
            assert self.turn.acquire(blocking=False)
            if inputs == ["slow"]:
                is_busy.set()
                may_end.wait()
            return inputs

    model = Model(OneAtATime)
    slow = threading.Thread(target=background()(model.score_batch), args=(["slow"],), daemon=True)
    slow.start()
    is_busy.wait()
    assert model.score_batch(["quick"]) == ["quick"]
    may_end.set()
    slow.join()


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux gives each thread a priority.")
def test_only_the_background_copy_s_threads_give_way():
    def threads():
        return {int(task.name) for task in Path("/proc/self/task").iterdir()}

    own, before = os.nice(0), threads()
    with background():
        encoder = Encoder(DETECTOR, Config(), 512)
        encoder.encode([["hello"]])
    assert min(own + NICENESS, 19) in {os.getpriority(os.PRIO_PROCESS, thread) for thread in threads() - before}
    assert os.nice(0) == own


def test_loading_a_model_leaves_pytorch_its_threads():
    before = torch.get_num_threads()
    torch.set_num_threads(2)
    try:
        SpanModel(Config())
        assert torch.get_num_threads() == 2
    finally:
        torch.set_num_threads(before)
