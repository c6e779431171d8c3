"""Edit: T5 mends the word order and grammar of each candidate."""

from collections.abc import Sequence

from redaction.config import Config
from redaction.models.translator import Translator
from redaction.systems.research.passage import Words
from redaction.text.tokens import plain_tokens, spell_out

BEAM = 5
PIECES_AN_EDIT_MAY_ADD = 5


class Editor:
    def __init__(self, config: Config) -> None:
        self._model = Translator(config.editor, config)

    def edit(self, candidates: Sequence[Words]) -> list[Words]:
        found = self._model.translate(
            [spell_out(words) for words in candidates],
            beam=BEAM,
            count=1,
            most_added=PIECES_AN_EDIT_MAY_ADD,
            length_penalty=1,
        )
        return [plain_tokens(text) for ((text, _),) in found]
