"""Trying a rule or a strictness on some text, without saving either."""

from redaction import Result, Rules
from webapp.rules.engine import site_engine
from webapp.rules.models import Entry, RuleList


def before_and_after(text: str, entry: Entry | None, edited: Entry | None, strictness: str) -> tuple[Result, Result]:
    """`entry` takes the place of the rule being `edited`, and of any other for the same words."""
    engine = site_engine()
    now = engine.rules or Rules()
    replaced = {one.key for one in (entry, edited) if one}
    entries = [Entry(RuleList.BLOCK, rule) for rule in now.block] + [Entry(RuleList.ALLOW, rule) for rule in now.allow]
    entries = [one for one in entries if one.key not in replaced] + ([entry] if entry else [])
    block, allow = ([one.rule for one in entries if one.list == name] for name in (RuleList.BLOCK, RuleList.ALLOW))
    trial = engine.with_rules(Rules(block, allow, strictness or now.strictness, version="trial"))
    return engine.rewrite(text), trial.rewrite(text)
