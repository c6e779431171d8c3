""".xml: the comments in a WordPress or a Disqus export, read as a stream."""

from collections.abc import Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element, ParseError, TreeBuilder, XMLParser

from redaction.errors import InputError
from redaction.files.cells import Cell
from redaction.files.columns import find_text_column, unique_names
from redaction.files.comments import Record
from redaction.files.readers.source import SAMPLE_BYTES, Source


class _Format(NamedTuple):
    comment: list[str]
    """The path of a comment's element, below the root."""
    article: list[str]
    articles: str


FORMATS = {
    "rss": _Format(["channel", "item", "comment"], ["channel", "item"], "the posts and pages themselves"),
    "disqus": _Format(["post"], ["thread"], "the threads' own titles and texts"),
}


def read_xml_export(source: Source) -> Iterator[Record]:
    comments = _Comments(source)
    parser = XMLParser(target=comments)
    # Plugins often put an empty line before WordPress's XML declaration.
    block = source.stream.read(SAMPLE_BYTES).lstrip()
    try:
        while block:
            parser.feed(block)
            yield from comments.take()
            block = source.stream.read(SAMPLE_BYTES)
        parser.close()
    except InputError:
        raise
    except (ParseError, ValueError, LookupError) as error:
        raise InputError(f"{source.name} is not valid XML: {error}.") from error
    yield from comments.take()


class _Comments:
    """The parser's target, which builds one comment at a time and keeps nothing else."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._format: _Format | None = None
        self._path: list[str] = []
        self._builder: TreeBuilder | None = None
        self._ready: list[Record] = []
        self._count = 0

    def take(self) -> list[Record]:
        ready, self._ready = self._ready, []
        return ready

    def doctype(self, *_: object) -> None:
        raise InputError(f"{self._source.name} has a DOCTYPE, which no export has and which is not safe to read.")

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if self._format is None:
            if _local(tag) not in FORMATS:
                raise InputError(f"{self._source.name} is XML, but not an export from WordPress or Disqus.")
            self._format = FORMATS[_local(tag)]
            return
        self._path.append(_local(tag))
        if self._path == self._format.article:
            self._source.leave_out(self._format.articles)
        elif self._path == self._format.comment:
            self._builder = TreeBuilder()
        if self._builder:
            self._builder.start(tag, attributes)

    def data(self, text: str) -> None:
        if self._builder:
            self._builder.data(text)

    def end(self, tag: str) -> None:
        if self._builder and self._format:
            element = self._builder.end(tag)
            if self._path == self._format.comment:
                self._builder, self._count = None, self._count + 1
                self._ready.append(Record(f"comment {self._count}", _cells(element), is_typed=True))
        del self._path[-1:]


def _cells(comment: Element) -> dict[str, Cell]:
    fields = [(f"comment_{_local(name)}", value) for name, value in comment.attrib.items()]
    for field in comment:
        name = _local(field.tag)
        if find_text_column([name]) or not (len(field) or field.attrib):
            fields.append((name, _text(field)))
        else:
            fields += [(f"{name}.{_local(key)}", value) for key, value in field.attrib.items()]
            fields += [(f"{name}.{_local(part.tag)}", _text(part)) for part in field]
    return dict(zip(unique_names(name for name, _ in fields), (value for _, value in fields), strict=True))


def _text(element: Element) -> str:
    return " ".join(element.itertext())


def _local(name: str) -> str:
    return name.rpartition("}")[2]
