import pytest

from redaction.systems.gate import faults


@pytest.mark.parametrize(
    ("source", "rewrite", "fault"),
    [
        ("The damn bus is late.", "The bus is late.", None),
        ("The soup is shit.", "I did not enjoy the soup.", None),
        ("The damn bus is late.", "The fucking bus is late.", "still offends"),
        ("Read the damn page https://example.com", "Read the page", "loses a piece"),
        ("Run the damn `make test` first.", "Run the tests first.", "loses a piece"),
        ("> it works\n\nIt damn well does not.", "It does not.", "loses a piece"),
        ("Read the damn page.", "Read the page at https://example.com", "adds a claim"),
        ("Ask the damn mods.", "Ask @everyone.", "adds a claim"),
        ("The damn bus is late.", "The bus is late.<script></script>", "adds a claim"),
        ("I paid 40 damn pounds.", "I paid 14 pounds.", "changes a number"),
        ("That shit costs $50.", "That costs 50.", "changes a number"),
        ("I paid Sarah for the damn tickets.", "I paid for the tickets.", "loses a name"),
        ("||The damn butler|| did it.", "The butler|| did it.", "breaks a pair"),
        ("It is late (damn it) again.", "It is late ( again.", "breaks a pair"),
        ("<b>The damn bus</b> is late.", "<b>The bus is late.", "breaks a pair"),
        ("The damn cafÃ© is shut.", "The cafÃ is shut.", "breaks a pair"),
        ("1) the damn bus is late", "1) the bus is late", None),
        ("Damn it!", "!", "loses the point"),
    ],
)
def test_the_gate(detector, source, rewrite, fault):
    assert list(faults(*detector.analyse([source, rewrite]))) == ([fault] if fault else [])
