"""Each step's work as a table, for "How this was made"."""

from collections.abc import Sequence

from redaction.results import Step
from redaction.systems.research.passage import Passage, Words
from redaction.systems.tran.generate import Generated
from redaction.systems.tran.match import show_draft
from redaction.systems.tran.select import Scored
from redaction.text.tokens import spell_out

Row = list[str | float | None]


def generation(passage: Passage, generated: Generated) -> list[Step]:
    templates = enumerate(generated.templates, start=1)
    drafts = zip(generated.drafts.items(), generated.filled, strict=True)
    return [
        Step(
            "Tag",
            "Each word gets its part of speech, and each restricted word gets [BW].",
            ["Word", "Tag"],
            [[word, tag] for word, tag in zip(passage.typed_words, generated.tags, strict=True)],
        ),
        Step(
            "Retrieve",
            "The most similar tag sequences of clean sentences become templates.",
            ["Template", "Tags", "Similarity"],
            [[number, " ".join(tags), round(similarity, 3)] for number, (tags, similarity) in templates],
        ),
        Step(
            "Generate",
            "The author's words go into each template's slots of the same tag, and RoBERTa fills the slots left over.",
            ["Template", "Matched", "Filled"],
            [[rank + 1, show_draft(draft), spell_out(words)] for (draft, rank), words in drafts],
        ),
    ]


def editing(filled: Sequence[Words], edited: Sequence[Words]) -> Step:
    rows: list[Row] = [[spell_out(before), spell_out(after)] for before, after in zip(filled, edited, strict=True)]
    return Step("Edit", "T5 mends each candidate's word order and grammar.", ["Filled", "Edited"], rows)


def selection(candidates: Sequence[str], ranked: Sequence[Scored]) -> Step:
    kept: list[Row] = [
        [one.text, *(round(score, 2) for score in (one.bleu, one.perplexity, one.content, one.fluency, one.total))]
        for one in ranked
    ]
    usable = {one.text for one in ranked}
    dropped: list[Row] = [[text, *[None] * 5] for text in dict.fromkeys(candidates) if text not in usable]
    return Step(
        "Select",
        "Content is BLEU against the source and fluency is GPT-2's perplexity, each scaled from 0 for the worst"
        " candidate to 1 for the best. The highest sum wins. One with a restricted word, or no word, is dropped.",
        ["Candidate", "BLEU", "Perplexity", "Content", "Fluency", "Sum"],
        kept + dropped,
        chosen=0 if ranked else None,
    )
