"""Simulating a device that is short of memory."""

from dataclasses import dataclass, field


@dataclass
class Room:
    inputs: int
    """How many fit in one call."""
    error: Exception = field(default_factory=lambda: RuntimeError("CUDA failed with error out of memory"))
    sizes: list[int] = field(default_factory=list)

    def admit(self, batch):
        self.sizes.append(len(batch))
        if len(batch) > self.inputs:
            raise self.error
        return batch

    def cramped(self, kind):
        """One of CTranslate2's classes, whose real models fail on a batch that doesn't fit."""
        admit = self.admit

        class Cramped:
            def __init__(self, *arguments, **options):
                self.model = kind(*arguments, **options)

            def __getattr__(self, method):
                return lambda batch, **options: getattr(self.model, method)(admit(batch), **options)

        return Cramped
