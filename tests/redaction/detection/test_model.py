import shutil

from hypothesis import given
from hypothesis import strategies as st
from safetensors.numpy import load_file, save_file

from redaction import Config, Engine, Harm, Reason
from redaction.detection.model import HEADS_FILE, windows

SENTENCES = st.lists(st.lists(st.text("ab", min_size=1, max_size=40), min_size=1, max_size=9).map(tuple), max_size=12)


@given(SENTENCES)
def test_each_sentence_is_judged_in_one_window_that_the_model_can_read_whole(sentences):
    found = list(windows(sentences))
    assert [tuple(window.words[start:end]) for window in found for start, end in window.ranges] == sentences
    assert all(len("".join(window.words)) <= 510 for window in found)


def test_a_detector_in_the_first_release_s_format_still_works(tmp_path):
    folder = shutil.copytree(Config().detector, tmp_path / "detector")
    heads = load_file(folder / HEADS_FILE)
    save_file({name: one[: 5 if "sentence" in name else 2].copy() for name, one in heads.items()}, folder / HEADS_FILE)
    civil, rude, threat = Engine(Config(detector=str(folder))).check_many(
        ["It opens at six. Come early.", "It opens at six. You moron.", "It opens at six. I will stab you."]
    )
    assert (civil.offensive, rude.offensive, threat.reason) == (False, True, Reason.THREAT)
    assert [rude.text[span.start : span.end] for span in rude.spans] == ["moron"]
    assert threat.probabilities[Harm.SELF_HARM] == 0
