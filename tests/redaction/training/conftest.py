import pytest

# Model-written rows in the layout of each public data set.
FILES = {
    "paradetox/train.tsv": "toxic\tneutral1\tneutral2\tneutral3\n"
    "i don 't give a shit about any one of teh rules .\t"
    "I don't care about any one of the rules.\ti don't give a about teh rules\t\n"
    "this damn bus is late\tThis bus is on time and clean and cheap\tthis stupid bus is late\t\n",
    "paradetox/cannot_rewrite.tsv": '\tINPUT:toxic_comment\tOUTPUT:reasons\n0\tyou moron\t"{""toxic_content"":true}"\n',
    "davidson/train.csv": "class,tweet\n1,what a bitch\n2,fish &amp; chips\n",
    "toxic_spans/train.csv": 'spans,text\n"[7, 8, 9, 10, 11]",What a clown. It opens at six.\n',
    "wiki_talk/train.csv": "text,label\n" + "I added a source.,0\n" * 3 + "Go away,1\n",
    "goemotions/comments.txt": "That made my day.\n[NAME] is a good cook.\n",
}


@pytest.fixture
def data(tmp_path):
    for name, content in FILES.items():
        path = tmp_path / "data" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(content)
    return tmp_path / "data"
