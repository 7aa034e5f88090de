"""Whether a minority could have made a result alone ("Corroboration" in docs/protocol.md)."""

from .votes import DROPS


def corroborated(match):
    epochs = match.epochs[: match.result.epoch]
    return all(closing_holds(epoch) if closes(epoch) else drops_hold(epoch) for epoch in epochs)


def closes(epoch):
    return epoch.head_of(epoch.decided).due.kind == "closing"


def drops_hold(epoch):
    dropped = [leaver[0] for leaver in epoch.decided[1] if leaver[1] in DROPS]
    return all(epoch.charter.is_over_half(voters(epoch, peer)) for peer in dropped)


def voters(epoch, peer):
    heads = [epoch.decided[0], *sorted(epoch.promised(), reverse=True)]
    return next(filter(epoch.enough_to_drop, (epoch.wishers(previous, peer) for _, previous in heads)))


def closing_holds(epoch):
    head = epoch.head_of(epoch.decided)
    last_step = head.history[-1] if head is not epoch.first else ()
    signers = {*last_step, *epoch.signers(epoch.decided), *epoch.match.seeds}
    left = set(epoch.roster) - {leaver[0] for leaver in epoch.decided[1] if leaver[1] == "cheated"}
    return epoch.charter.is_over_half(signers) or left <= signers
