"""A second reading of the rules, from the open-hand stream alone. It shares no code with the game."""

DEPARTURES = ("resigned", "dropped", "timed-out", "cheated")


def partner(card):
    return card[:-1] + {"a": "b", "b": "a"}[card[-1]]


def pair(card):
    return int(card[:-1])


class Judge:
    """`read` takes each event and `chose` each move. It also tracks what each seat may have seen."""

    def __init__(self):
        self.out, self.gone, self.table, self.hands = set(), set(), {}, []
        self.due = []  # What must come next, unless a departure comes first.
        self.phase, self.starter, self.spoils, self.trial, self.winners = "deal", None, None, None, None
        self.volunteers, self.quiet, self.anyone_out = {}, -1, False
        self.choice, self.leavers = None, set()
        self.public, self.proven, self.shown_characters = set(), set(), set()

    def around(self, first):
        return [
            seat % self.seats
            for seat in range(first, first + self.seats)
            if seat % self.seats not in self.out
        ]

    def others_cards(self, seat):
        return {card for other in self.around(0) if other != seat for card in self.hands[other]}

    def waiting(self, seats):
        return [seat for seat in seats if seat not in self.out]

    def read(self, event):
        event = dict(event)
        kind = event.pop("event")
        assert self.winners is None
        if self.due and self.due[0] == (kind, event):
            self.due.pop(0)
        elif kind == "out":
            assert event["why"] in DEPARTURES
            if self.due[:1] == [("out", {"seat": event["seat"], "why": "contradiction"})]:
                self.due.pop(0)
        elif kind == "end":
            assert event == {"winners": self.around(0), "why": "last-seat"}
            assert len(self.around(0)) <= 1
        else:
            assert not self.due
            assert kind != "contradiction"
        assert kind in ("start", "out", "end") or len(self.around(0)) > 1
        getattr(self, f"on_{kind}")(**event)
        if self.hands:
            everywhere = [*self.gone, *self.table, *(card for hand in self.hands for card in hand)]
            assert sorted(everywhere) == self.deck

    def on_start(self, game, seats, options):
        self.seats, self.options = seats, options
        self.seen = [set() for _ in range(seats)]

    def on_deal(self, hands, truths, about=None):
        options, size = self.options, self.options["hand"]
        dealt_in = [seat for seat in range(self.seats) if hands[seat]]
        assert set(self.around(0)) <= set(dealt_in)
        assert [pair(card) for card in truths] == list(
            range(len(dealt_in) * size // 2 + options["spare-pairs"])
        )
        self.truths, self.about, self.dealt = set(truths), about, [set(hand) for hand in hands]
        self.deck = sorted([*truths, *map(partner, truths)])
        self.hands = [set() if seat in self.out else set(hand) for seat, hand in enumerate(hands)]
        self.gone = set(self.deck).difference(*self.hands)
        self.told = [set(hand) for hand in self.hands]
        self.seen = [set(hand) for hand in self.hands]
        assert (about is None) == (options["characters"] == "off")
        if about:
            subjects = [number for seat in dealt_in for number in about[seat]]
            assert len(set(subjects)) == len(subjects) == len(dealt_in) * size // 2
        for place, seat in enumerate(dealt_in):
            true = self.dealt[seat] & self.truths
            assert len(self.dealt[seat]) == size
            assert options["mix"] == "random" or len(true) == size // 2
            if options["characters"] in ("own-lies", "secret"):
                assert sorted(map(pair, self.dealt[seat] - true)) == about[seat]
            if options["characters"] == "own-truths":
                assert sorted(map(pair, true)) == about[seat]
                left = ((dealt_in[place + 1 :] + dealt_in[:place]) * size)[: size // 2]
                holders = [other for other in dealt_in for card in true if partner(card) in self.dealt[other]]
                assert holders == sorted(left)
        self.phase = "volunteer"

    def on_round(self, starter):
        if self.phase == "volunteer":
            assert starter in ([seat for seat in self.around(0) if self.volunteers[seat]] or self.around(0))
        else:
            self.begin_claims()
            assert not self.waiting(self.to_declare) and not self.waiting(self.claims) and not self.trial
            right = self.options["starter-moves"] == "right"
            assert starter == (self.around(self.starter)[-1] if right else self.around(self.starter + 1)[0])
        assert all(len(self.hands[seat]) == self.options["hand"] for seat in self.around(0))
        self.quiet = 0 if self.anyone_out else self.quiet + 1
        self.starter, self.phase, self.anyone_out = starter, "play", False
        self.to_lay, self.to_declare = self.around(starter), self.around(starter)
        self.to_reclaim, self.claims, self.drawn = self.around(starter), {}, self.sudden_death()
        if self.options["edition"] == "standard":
            self.to_reclaim.reverse()

    def sudden_death(self):
        return 0 < self.options["sudden-death"] <= self.quiet and not self.anyone_out

    def on_play(self, seat, card):
        assert self.phase == "play" and not self.spoils and seat == self.waiting(self.to_lay)[0]
        assert self.drawn or self.choice == (seat, {"move": "play", "card": card})
        self.drawn = self.sudden_death()  # The next card may be drawn just before somebody leaves.
        self.to_lay.remove(seat)
        self.hands[seat].remove(card)
        self.table[card] = seat
        self.public.add(card)
        if self.table.get(partner(card)) is not None:
            truth = card if card in self.truths else partner(card)
            self.parties = self.table[truth], self.table[partner(truth)]
            self.due = [("contradiction", {"truth": truth, "lie": partner(truth)})]
            self.due.append(("out", {"seat": self.parties[1], "why": "contradiction"}))
        else:
            self.begin_reclaiming()

    def on_contradiction(self, truth, lie):
        self.spoils = victor, liar = self.parties
        del self.table[truth], self.table[lie]
        self.gone |= {truth, lie}
        self.proven.add(pair(truth))
        if self.options["spoils"] != "table":
            self.to_reclaim.remove(victor)
        if self.options["spoils"] == "take":
            self.seen[victor] |= self.hands[liar]

    def on_spoils(self, card):
        victor, liar = self.spoils
        assert self.liar_left or self.choice[1]["card"] == card
        self.hands[liar].remove(card)
        if self.options["spoils"] == "table":
            self.table[card] = None
            self.public.add(card)
        else:
            assert victor not in self.out
            self.hands[victor].add(card)
            self.seen[victor].add(card)
        self.spoils = None
        self.discard(liar)
        self.begin_reclaiming()

    def discard(self, seat):
        self.gone |= self.hands[seat]
        self.hands[seat] = set()

    def on_out(self, seat, why):
        assert seat not in self.out
        self.out.add(seat)
        self.anyone_out = self.phase not in ("deal", "volunteer") or self.anyone_out
        if self.trial and self.trial[0] == seat:
            self.trial, self.due = None, []
        if not self.hands:
            return
        if self.spoils and seat == self.spoils[0] and self.options["spoils"] != "table":
            self.discard(self.spoils[1])
            self.spoils = None
        if not self.spoils or seat != self.spoils[1]:
            self.discard(seat)
        if self.phase == "play":
            for card in [card for card, owner in self.table.items() if owner == seat]:
                self.gone.add(card)
                del self.table[card]
        if self.trial:
            self.foresee_verdict()

    def left(self, seats):
        """Departures as the referee reports them, since a liar who is out already causes no event."""
        self.leavers |= set(seats)

    @property
    def liar_left(self):
        return self.options["spoils"] != "take" and self.spoils[1] in self.leavers

    def begin_reclaiming(self):
        if self.phase == "play" and not self.waiting(self.to_lay) and not self.spoils and not self.due:
            self.phase = "reclaim"

    def reclaimable(self, seat):
        banned = self.options["edition"] == "original" and seat == self.starter and len(self.table) > 1
        return {card for card, owner in self.table.items() if not (banned and owner == seat)}

    def on_reclaim(self, seat, card):
        self.begin_reclaiming()
        assert self.phase == "reclaim" and seat == self.waiting(self.to_reclaim)[0]
        assert self.reclaimable(seat) == {card} or self.choice == (seat, {"move": "reclaim", "card": card})
        self.to_reclaim.remove(seat)
        del self.table[card]
        self.hands[seat].add(card)

    def begin_claims(self):
        self.begin_reclaiming()
        if self.phase == "reclaim" and not self.waiting(self.to_reclaim):
            self.gone |= set(self.table)
            self.phase, self.table = "claim", {}

    def on_claim(self, seat, claim):
        assert not self.waiting(self.to_declare) and not self.trial
        assert seat == self.waiting(self.claims)[0] and claim == self.claims.pop(seat)
        self.trial = seat, claim
        self.to_challenge, self.sunk = self.around(seat)[1:], False
        if claim == "identity":
            self.shown_characters.add(seat)
        self.foresee_verdict()

    def hand_shown(self, seat, cards):
        """Not in the stream, which cannot say whether a claimant who left had shown their hand by then."""
        assert self.trial == (seat, "unprovable") and set(cards) == self.hands[seat]
        self.public |= self.hands[seat]

    def holds(self, seat, claim):
        """For `unprovable`: whether it holds against every seat that can sink it."""
        hand, others = self.hands[seat], self.others_cards(seat)
        whole_pair = any(partner(card) in hand for card in hand)
        return {
            "unprovable": lambda: (
                not whole_pair and not {partner(card) for card in hand} & others & self.truths
            ),
            "all-truth": lambda: hand <= self.truths,
            "stalemate": lambda: not any(partner(card) in hand | others for card in hand | others),
            "absolution": lambda: all(card not in self.truths and partner(card) in others for card in hand),
            "identity": lambda: not any(pair(card) in self.about[seat] for card in others & self.truths),
        }[claim]()

    def foresee_verdict(self):
        seat, claim = self.trial
        self.due = [due for due in self.due if due[1].get("why") == "false-card"]
        if claim != "unprovable":
            holds = self.holds(seat, claim)
        elif self.sunk or any(partner(card) in self.hands[seat] for card in self.hands[seat]):
            holds = False
        elif self.waiting(self.to_challenge) or len(self.around(0)) == 1:
            return
        else:
            holds = True
        won, lost = ("end", {"winners": [seat], "why": claim}), ("out", {"seat": seat, "why": "failed-claim"})
        self.due.append(won if holds else lost)

    def on_challenge(self, seat, card):
        assert seat == self.waiting(self.to_challenge)[0] and card in self.hands[seat]
        assert self.choice == (seat, {"move": "challenge", "card": card})
        self.public.add(card)
        self.proven.add(pair(card))
        if card in self.truths:
            self.to_challenge.remove(seat)
            self.sunk = partner(card) in self.hands[self.trial[0]]
            self.foresee_verdict()
        else:
            self.due = [("out", {"seat": seat, "why": "false-card"})]

    def on_end(self, winners, why):
        self.winners = winners

    def legal(self):
        """Who must choose now, and from what. The seat is None while all choose at once."""
        assert not self.due

        def cards(move, choices):
            return [{"move": move, "card": card} for card in choices]

        if self.phase == "volunteer":
            return None, [{"move": "volunteer", "start": start} for start in (False, True)]
        self.begin_claims()
        if self.spoils:
            move = {"take": "take", "gift": "give", "table": "put"}[self.options["spoils"]]
            assert not self.liar_left
            return self.spoils[move != "take"], cards(move, self.hands[self.spoils[1]])
        if self.phase == "play":
            assert not self.sudden_death()
            self.drawn = False
            seat = self.waiting(self.to_lay)[0]
            return seat, cards("play", self.hands[seat])
        if self.phase == "reclaim":
            seat = self.waiting(self.to_reclaim)[0]
            return seat, cards("reclaim", self.reclaimable(seat))
        if self.trial:
            seat = self.waiting(self.to_challenge)[0]
            return seat, [{"move": "pass"}, *cards("challenge", self.hands[seat])]
        claims = ["unprovable"] if self.options["edition"] == "standard" else ["all-truth", "stalemate"]
        claims += ["absolution"] * (self.options["absolution"] == "on")
        claims += ["identity"] * (self.options["characters"] == "secret")
        return self.waiting(self.to_declare)[0], [
            {"move": "pass"},
            *({"move": "claim", "claim": claim} for claim in claims),
        ]

    def chose(self, seat, move):
        self.choice = seat, move
        if move["move"] == "volunteer":
            self.volunteers[seat] = move["start"]
        elif self.trial and move["move"] == "pass":
            self.to_challenge.remove(seat)
            self.foresee_verdict()
        elif move["move"] in ("pass", "claim"):
            self.to_declare.remove(seat)
            if move["move"] == "claim":
                self.claims[seat] = move["claim"]
