"""What is asked about an output, and what is worked out from the answers."""

CONTENT, GRAMMAR, CIVILITY = "content", "grammar", "civility"
PAPERS_QUESTIONS = (CONTENT, GRAMMAR)
QUESTIONS = (*PAPERS_QUESTIONS, CIVILITY)
SCORES = range(1, 6)
PASS_MARK = 4

ACCURACY, SUCCESS, STRICT_SUCCESS = "accuracy", "success", "strict_success"
RATES = (ACCURACY, SUCCESS, STRICT_SUCCESS)

PERSON, MODEL = "person", "model"
PAPERS_JUDGES = 3
JUDGE_COUNTS = range(1, 101)
PAPERS_SOURCES = 100
# Every pair of systems is tested, so the work grows with the square of this.
MAX_SYSTEMS = 50
