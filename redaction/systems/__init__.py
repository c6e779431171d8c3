"""The rewriting systems, by name. Importing this loads no model, and neither PyTorch nor Stanza."""

from collections.abc import Callable

from redaction.config import Config
from redaction.errors import ConfigError
from redaction.systems.auto.system import Auto
from redaction.systems.base import Entry, Toolkit
from redaction.systems.baselines.copy import Copy
from redaction.systems.baselines.mask_infill import MaskInfill
from redaction.systems.baselines.remove import Remove
from redaction.systems.gru.method import collaborative, cross_aligned
from redaction.systems.research.method import Method
from redaction.systems.research.scope import Classified, RestrictedWords, Scope
from redaction.systems.research.system import ResearchSystem
from redaction.systems.tran.method import rges, rgs

SYSTEMS: dict[str, Entry] = {
    Auto.name: Entry("Rephrain", "Takes out the swearing and the scorn, or declines. The one to moderate with.", Auto)
}


def _add(
    name: str, scope: Callable[[Config], Scope], method: Callable[[Toolkit], Method], title: str, summary: str
) -> None:
    def build(toolkit: Toolkit) -> ResearchSystem:
        return ResearchSystem(
            name, lambda _: toolkit.shared(scope), lambda _: toolkit.once(name, lambda: method(toolkit)), toolkit
        )

    SYSTEMS[name] = Entry(title, summary, build)


_add("rgs", RestrictedWords, rgs, "Retrieve, generate, select", "Tran et al. 2020, without the edit step.")
_add("rges", RestrictedWords, rges, "Retrieve, generate, edit, select", "Tran et al. 2020, in full.")
_add("collaborative", Classified, collaborative, "Collaborative classifier", "dos Santos et al. 2018.")
_add("cross-aligned", Classified, cross_aligned, "Cross-alignment", "Baseline: Shen et al. 2017.")
_add("mask-infill", RestrictedWords, MaskInfill, "Mask and fill", "Baseline: a simpler relative of Wu et al.'s MLM.")
_add("remove", RestrictedWords, Remove, "Remove", "Baseline: deletes the restricted words.")
_add("copy", Classified, Copy, "Copy", "Baseline: changes nothing.")


def check_system(name: str) -> None:
    if name not in SYSTEMS:
        raise ConfigError(f"There is no system named {name!r}. Choose from: {', '.join(SYSTEMS)}.")
