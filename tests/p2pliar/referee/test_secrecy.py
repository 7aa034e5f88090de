"""What all the other peers together can get from a log taken in the middle of a match."""

from itertools import combinations

import pytest

from crypto import elgamal, group
from p2pliar.games.requests import AllAre, CountEqual
from p2pliar.log.local_table import LocalTable, local_charter
from p2pliar.referee.joint.circle import Insight
from p2pliar.referee.joint.keyring import agree
from p2pliar.referee.joint.referee import JointReferee
from p2pliar.referee.joint.steps import Secrets, Task, Voice
from tests.p2pliar.referee.rig import dealt_table, referee_knowing, secrets_of

VICTIM = 0


@pytest.fixture(scope="module")
def table():
    """Four peers, after the deal and the volunteering, with the first cards laid."""
    table = dealt_table("lair", [0, 1, 2, 3])
    dealt_at = table.players[0].status.step
    table.play(until=lambda: table.players[0].status.step >= dealt_at + 8)
    return table


def messages(player, task):
    """The checked messages of every step of one kind, by sender."""
    positions = player.chain._positions.values()
    steps = [each.sound for each in positions if each.step and each.step.task is task]
    return [{peer: versions[0].value for peer, versions in sound.items()} for sound in steps]


def sums_of(secrets):
    return {sum(some) for size in range(len(secrets) + 1) for some in combinations(secrets, size)}


def coalition(table):
    return {peer: each for peer, each in secrets_of(table).items() if peer != VICTIM}


def dealt_hand(referee):
    return [value for card in referee.game.dealt[VICTIM] for value in (card.face, card.truth)]


def test_all_other_key_shares_and_viewing_keys_decrypt_nothing_of_a_hand(table):
    referee = referee_knowing(table.players[1], coalition(table))
    keys = sums_of([key for each in coalition(table).values() for key in (each.key_share, each.viewing_key)])
    every_share = sum(each.key_share for each in secrets_of(table).values())
    for hidden in dealt_hand(referee):
        assert {referee.vault.read_with(key, hidden) for key in keys} == {None}
        assert referee.vault.read_with(every_share, hidden) is not None


def test_the_peek_messages_give_a_coalition_nothing_even_with_the_victims_share_rebuilt(table):
    """They are encrypted to the viewing key, which a dropped peer's published share does not give away."""
    referee = referee_knowing(table.players[1], coalition(table))
    secrets, [peeks] = secrets_of(table), messages(table.players[1], Task.PEEK)
    keys = {key for each in coalition(table).values() for key in (each.key_share, each.viewing_key)}
    for at, hidden in enumerate(dealt_hand(referee)):
        for peer in coalition(table):
            share = group.multiply(secrets[peer].key_share, referee.vault.ciphertexts[hidden].a)
            sent = peeks[peer][0][at]
            assert elgamal.decrypt(secrets[VICTIM].viewing_key, sent) == share
            assert share not in {elgamal.decrypt(key, sent) for key in {0, secrets[VICTIM].key_share, *keys}}


def test_a_coalition_sees_its_own_hands_and_of_the_victims_only_what_was_laid(table):
    referee = referee_knowing(table.players[1], coalition(table))
    for seat in coalition(table):
        assert all(referee.sight(seat)(card.truth) for card in referee.game.dealt[seat])
    for seat in [None, *range(4)]:
        seen = [hidden for hidden in dealt_hand(referee) if referee.sight(seat)(hidden)]
        assert seen == [hidden for hidden in dealt_hand(referee) if referee.sight(None)(hidden)]
        assert len(seen) <= 2


def test_no_ciphertext_of_a_hand_can_be_matched_with_one_of_a_deck(table):
    player = table.players[1]
    [truths, lies] = next(iter(messages(player, Task.SHUFFLE)[-1].values()))
    decks = [each for row in truths + lies for each in row]
    referee = player.chain.main.referee
    hand = [referee.vault.ciphertexts[hidden] for hidden in dealt_hand(referee)]
    points = elgamal.points_of(hand)
    assert len(set(points)) == len(points) and group.IDENTITY not in points
    assert not {*points, *map(group.negate, points)} & set(elgamal.points_of(decks))

    def linked(keys):
        """A re-encryption differs from its source by an encryption of nothing."""
        differences = [elgamal.subtract(mine, source) for mine in hand[::2] for source in decks]
        return sum(elgamal.decrypt(key, each) == group.IDENTITY for key in keys for each in differences)

    assert linked(sums_of([each.key_share for each in coalition(table).values()])) == 0
    assert linked([sum(each.key_share for each in secrets_of(table).values())]) == 4


def test_no_secret_of_a_playing_peer_is_in_the_log_or_in_a_repr(table):
    log = b"".join(table.players[1].entries)
    for secrets in secrets_of(table).values():
        keys = (secrets.key_share, secrets.viewing_key, secrets.escrow_key)
        assert not any(secret in log for secret in (secrets.seed, *map(group.write_scalar, keys)))
        shown = repr(Insight({0: secrets}, {0: secrets.key_share}))
        assert repr(secrets.seed) not in shown and str(secrets.key_share) not in shown


def test_a_spectator_and_the_other_seats_see_no_die_before_the_call():
    table = dealt_table("dice", [0, 1, 2])
    rolled = referee_knowing(table.players[1], coalition(table)).moments[-1].event
    assert set(rolled.dice[VICTIM]) == {None}
    assert None not in rolled.dice[1] + rolled.dice[2]


def test_a_lie_and_the_truth_are_messages_of_the_same_kinds_and_sizes():
    def play(lying):
        table = LocalTable(local_charter("poker", [0, 1], {"rounds": 1}))
        for _ in range(100):
            for player in table.players:
                for prompt in player.prompts():
                    player.choose(prompt.seat, pick(player, prompt, lying))
                table.turn(player)
        assert table.players[0].end is not None
        return [len(entry) for entry in table.players[0].entries], table.players[0].opened()

    def pick(player, prompt, lying):
        own = player.chain.main.referee.sight(prompt.seat)
        hand = set(map(own, player.chain.main.referee.vault.ciphertexts))
        for index, move in enumerate(prompt.moves):
            named = getattr(move, "card", None) if move.kind == "name" else None
            if move.kind not in ("fold", "suspect") and (named is None or (named in hand) != lying):
                return index
        raise AssertionError(prompt.moves)

    (honest, honest_moments), (lying, lying_moments) = play(False), play(True)
    spec = local_charter("poker", [0, 1]).spec
    assert any(map(spec.bluff, lying_moments)) and not any(map(spec.bluff, honest_moments))
    assert honest == lying


def settle(make_request):
    """Runs one request among three peers. Returns its answer and the points that everyone decrypted."""
    charter = local_charter("lair", [0, 1, 2])
    referee = JointReferee(charter, Insight(), None)
    secrets = {peer: Secrets(bytes([peer]) * 32, charter.match_id) for peer in range(3)}
    said = []

    def work(steps):
        answers = None
        while True:
            try:
                step = steps.send(answers)
            except StopIteration as stop:
                return stop.value
            place, answers = referee.circle.place, {}
            for peer in step.speakers:
                made = step.make(Voice(peer, place, secrets[peer], {}))
                answers[peer] = step.check(peer, place.context(peer), getattr(made, "data", made))
            said.append((step.task, answers))

    referee.agreement = work(agree(referee.circle))
    answer = work(referee.serve(make_request(referee.vault.hide)))
    blinded = [answers for task, answers in said if task is Task.BLIND][-1][2]
    key = sum(each.key_share for each in secrets.values())
    return answer, [elgamal.decrypt(key, each) for each in blinded], referee.vault


def test_a_comparison_shows_how_many_values_match_and_neither_which_nor_where():
    answer, points, vault = settle(lambda hide: CountEqual([hide("abcdef"), hide("abuvwxyz")]))
    assert answer == 2 == len(points) - len(set(points))
    known = {*vault._values, *map(group.negate, vault._values)}
    assert not known & set(points)
    assert not set(points) & set(map(group.negate, points))
    assert [at for at, point in enumerate(points) if points.count(point) == 2] != [0, 1, 6, 7]


@pytest.mark.parametrize("lies", range(5))
def test_all_truth_shows_one_point_that_does_not_tell_how_many_lies(lies):
    values = ["false"] * lies + ["true"] * (4 - lies)
    answer, [point], vault = settle(lambda hide: AllAre(hide(values), "true"))
    assert answer == (lies == 0) == (point == group.IDENTITY)
    difference = group.subtract(vault._point("false"), vault._point("true"))
    assert point not in {group.multiply(count, difference) for count in range(1, 9)}
