"""Telling a regular expression from a rule. Taken as a rule, it would match nothing that its author meant."""

import regex

# Disguises and faces use the same marks, as in "sh|t", "a$$", "c++", "[deleted]" and "^_^", so one mark is no sign.
_SIGNS = regex.compile(
    r"""
      \\[bBdsSwW](?!\p{L}) | (?<!\w)\\b\w | \\[.+*?()]                  # \w+  \bword  spam\.example
    | \(\?[:=!<i] | \([^()|]+\|[^()]*\) | \w\(\w+\)[?+]                 # (?i)  (one|other)  word(s)?
    | [\p{L}\]]\[[^\[\]/]+\] | \[[^\[\]\s]{2,4}\]\p{L}(?!.*\[/)         # sh[i1]t  [s5]pam, but not [b]this[/b]
    | \[\^ | \[\w-\w | \][+?{] | [\w).]\{\d+(?:,\d*)?\}                 # [^a]  [a-z]  [ab]+  o{2,}
    | (?<!\.)\.[*+](?!\.)                                               # spam.*
    | ^\^\p{L}{2} | ^/.+/[gimsux]+$                                     # ^word  /word/i
    | ^(?!.*=).*\p{L}\?\p{L} | ^\p{L}+s\?$ | (?:\p{L}\+){2}\p{L}        # colou?r  words?  s+p+am
    | ^\p{L}{3,}(?:\|\p{L}{3,})+$                                       # one|other
    """,
    regex.VERBOSE,
)
INSTEAD = "Rules are words or phrases, in which * stands for any letters or digits."


def is_regular_expression(pattern: str) -> bool:
    return bool(_SIGNS.search(pattern))
