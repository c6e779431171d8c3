"""Plain words for every code and score in a result, shared by the site and the command line."""

from redaction.results import Category, Note, Reason, Source

CATEGORIES = {
    Category.PROFANITY: "Swearing",
    Category.INSULT: "An insult",
    Category.SLUR: "A slur",
    Category.SEXUAL: "Crude sexual language",
    Category.THREAT: "A threat or a wish of harm",
}

SOURCES = {
    Source.WORD_LIST: "on the word list",
    Source.MODEL: "found by the model",
}

REASONS = {
    Reason.THREAT: "It threatens someone or wishes them harm. A politer threat is still a threat.",
    Reason.GROUP_ATTACK: "It attacks people for who they are. Other words would say the same thing.",
    Reason.SEXUAL_HARASSMENT: "It is a sexual remark aimed at someone. Other words would say the same thing.",
    Reason.NAME_CALLING: "It is only abuse: without that, nothing is left to say.",
    Reason.NO_FAITHFUL_REWRITE: "No rewrite was civil, faithful to the original and readable all at once.",
    Reason.NOT_ENGLISH: "The offence is in text that isn't English, and only English can be rewritten.",
    Reason.TOO_LONG: "It is longer than the limit for one comment, so it was not checked.",
    Reason.FAILED: "Something went wrong with this comment, so it was not checked.",
}

NOTES = {
    Note.NOT_ENGLISH: "Not fully checked: some of it isn't English, where only listed words are found.",
    Note.SENTENCE_DROPPED: "A sentence that was only abuse has been left out.",
}

SCORES = {
    "score": "How likely the comment is to offend.",
    "civility": "How sure the detector is that the rewrite no longer offends.",
    "meaning": "How much of what the author said, apart from the offence, the rewrite still says.",
    "fluency": "How naturally the rewrite reads, compared with the author's own wording.",
    "overall": "Civility, meaning and fluency multiplied, a little less for an unlikely wording. It sets the order.",
}
