import pytest

from annotation.reports.summary import as_dict
from redaction.errors import InputError
from tests.annotation.ratings_tables import as_csv, declined, figures_of, rated, summary_of

CLEAN = """\
item,system,source,output,judge,content,grammar,restricted,judges_required,judge_kind,excluded,declined
1,rges,Damn bus,Bus,ann,4,5,no,2,person,no,no
1,rges,Damn bus,Bus,bot,4,3,no,2,model,no,no
1,rges,Damn bus,Bus,cy,1,1,no,2,person,yes,no
2,rges,Damn tram,Tram,ann,5,5,yes,2,person,no,no
2,rges,Damn tram,Tram,bot,5,5,yes,2,model,no,no
3,rges,Damn train,,,,,,,,no,yes
"""
AS_SAVED = """\
Ratings, second round;;;

Item;System;Source;Output;Judge;Content;Grammar;Restricted;Judges Required;Judge-kind;EXCLUDED;Declined ;Remarks
1;rges;Damn bus;Bus;ann;4.0;5,0;FALSE;2.0;Person;0;;fine
1.0;RGES ;;Bus ;Bot; 4;3;;;MODEL;;N
;;;;;;;;;;;
1;rges;Damn bus;Bus;cy;1;1;0;2;human;TRUE;
２;ｒｇｅｓ.;Damn tram;Tram;Ann;5;5;1;2;;;
2;rges;Damn  tram;Tram;bot;5;5;Yes;2;model;;
3;rges;Damn train;;;NA;n/a;;;;;1.0
"""


def test_the_optional_columns_are_used():
    summary = as_dict(figures_of(CLEAN))
    assert {name: summary["systems"]["rges"][name] for name in ("items", "content", "accuracy", "success")} == {
        "items": 3,
        "content": 4.5,
        "accuracy": 1 / 3,
        "success": 1 / 3,
    }
    assert {name: judge["kind"] for name, judge in summary["judges"].items()} == {"ann": "person", "bot": "model"}


def test_a_table_as_people_save_it_gives_the_same():
    assert as_dict(figures_of(AS_SAVED.encode("utf-16"))) == as_dict(figures_of(CLEAN.replace("bot", "Bot")))


def test_the_restricted_column_overrules_the_word_lists():
    assert summary_of(rated(1, "a", "555", "555", output="Oh shit", restricted="no"))["systems"]["a"]["success"] == 1


def test_ratings_past_the_required_number_are_all_used():
    assert summary_of(rated(1, "a", "4441", "5555"))["systems"]["a"]["content"] == 3.25


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("bot,4,3", "bot,6,3", "line 3: content is '6', but must be a whole number from 1 to 5"),
        ("bot,4,3", "bot,4,0", "line 3: grammar is '0'"),
        ("bot,4,3", "bot,4.5,3", "line 3: content is '4.5'"),
        ("bot,4,3", "bot,4,", "line 3: grammar has no score"),
        ("bot,4,3,no,2,model", "ANN,4,3,no,2,person", "line 3: a doubled rating. Judge 'ann' .* at line 2"),
        ("bot,4,3", ",4,3", "line 3: judge is empty"),
        ("2,rges", "#N/A,rges", "line 5: item is '#N/A', which names nothing"),
        ("2,rges", "#REF!,rges", "line 5: item is '#REF!', which names nothing"),
        ("Bus,bot", "Coach,bot", r"line 3: output differs .*\(line 2\)"),
        ("Damn bus,Bus,bot", "Damn van,Bus,bot", "line 3: source differs"),
        ("4,3,no", "4,3,perhaps", "line 3: restricted is 'perhaps', but must be yes or no"),
        ("no,2,model", "no,2,robot", "line 3: judge_kind is 'robot'"),
        ("yes,2,model", "yes,2,person", "line 6: judge_kind differs"),
        ("3,rges,Damn train", "2,rges,Damn tram", "line 7: 'rges' both declined item '2' and was rated"),
        ("Damn train,,,,", "Damn train,,,4,", "line 7: a declined item can't have scores"),
        ("model,no,no", "model,no,no,more,cells", "line 3 has 14 cells"),
        ("grammar,", "fluency,", "header row: there is no column 'grammar'"),
        ("restricted,", "Grammar,", "header row: two columns are called 'grammar'"),
        (CLEAN.partition("\n")[2], "", "is empty"),
    ],
)
def test_a_fault_is_named_with_its_row(old, new, message):
    with pytest.raises(InputError, match=message):
        figures_of(CLEAN.replace(old, new))


def test_civility_is_given_always_or_never():
    with pytest.raises(InputError, match="line 5: civility has no score, but line 2 has one"):
        summary_of(rated(1, "a", "555", "555", civility="555"), rated(2, "a", "555", "555"))


def test_too_many_systems_are_refused():
    with pytest.raises(InputError, match=r"line 53: .* limit of 50"):
        figures_of(as_csv(rated(1, "s0", "55", "55"), *(declined(1, f"s{n}") for n in range(1, 60))))


def test_an_empty_column_of_outputs_does_not_pass_for_perfect_accuracy():
    table = "item,system,source,output,judge,content,grammar\n1,rges,Damn bus,,ann,4,5\n"
    with pytest.raises(InputError, match="no text under output"):
        figures_of(table)
    assert (
        as_dict(figures_of(table + "2,rges,Damn tram,Tram,ann,4,5\n", judges_required=1))["systems"]["rges"]["items"]
        == 2
    )
