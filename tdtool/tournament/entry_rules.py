"""What a section announces about entering it: the fee, who may play, and the byes that can be asked for."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Fee:
    """In cents."""

    due: int | None = None  # None: the section's
    paid: int = 0


@dataclass(frozen=True, slots=True)
class EntryRules:
    fee: int = 0  # in cents

    def owed(self, fee: Fee) -> int:
        return (self.fee if fee.due is None else fee.due) - fee.paid
