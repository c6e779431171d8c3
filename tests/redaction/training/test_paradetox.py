from redaction.training.paradetox import careful_pairs, rude_words


def test_rewrites_are_cut_down_to_the_offence_and_careless_ones_left_out(data):
    (pair,) = careful_pairs(data, rude_words(data))
    assert [pair.source.tokens[index] for index in pair.source.offending] == ["shit"]
    assert " ".join(pair.rewrite) == "i don't care about any one of teh rules ."
