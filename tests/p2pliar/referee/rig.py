"""Ways to look under the joint referee, with secrets that no single peer has."""

from p2pliar.log.local_table import LocalTable, local_charter, local_seed
from p2pliar.referee.base import Viewpoint
from p2pliar.referee.joint.circle import Insight
from p2pliar.referee.joint.steps import Secrets


def secrets_of(table, seed=0):
    return {
        peer: Secrets(local_seed(peer, seed), table.charter.match_id) for peer in range(len(table.players))
    }


def referee_knowing(player, secrets):
    """A referee that has followed the player's log with these peers' secrets pooled."""
    insight = Insight(secrets, {peer: each.key_share for peer, each in secrets.items()})
    viewpoint = Viewpoint(open_hands=True, with_views=False)
    return player.chain.replay(player.chain.tip.place.previous, insight, viewpoint).referee


def dealt_table(game, owners, options=None, seed=0):
    table = LocalTable(local_charter(game, owners, options), seed)
    table.play(until=lambda: table.players[0].status.choosing)
    return table
