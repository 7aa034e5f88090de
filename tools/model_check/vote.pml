/* One epoch's vote among honest members. The runner defines MEMBERS, ROSTER, BALLOTS and CLOSING_VOTE, and
 * QUORUMS, whose bit number s says whether the real Electorate takes the set of members s for a quorum.
 *
 * What is signed stays signed, and a member may act on any part of it at any time, or never again. That takes in
 * every delay, split and crash. Members may do more here than the real code does: they promise any later ballot,
 * and propose either outcome whenever the promises leave them free.
 */

#define NOTHING 0
#define FINISHED 1 /* the last step stands */
#define LEFT 2     /* somebody leaves before it */

#define is_quorum(set) ((QUORUMS >> (set)) & 1)
#define has(set, member) (((set) >> (member)) & 1)
#define in_pair(member) (ROSTER == 2 && (member) < 2)
#define may_vote(member) (!in_pair(member) || !has(noticed | decided, member))
#define report(ballot, member) reports[(ballot) * MEMBERS + (member)]

/* Ballots are stored plus one, so that 0 means none. */
byte reached[MEMBERS];
byte accepted[MEMBERS];
byte promisers[BALLOTS];
byte reports[BALLOTS * MEMBERS];
byte proposal[BALLOTS];
byte acceptors[BALLOTS];
byte noticed, voted, decided; /* sets, within a roster of two */
byte result;

byte me, ballot, cited, outcome, latest, other;

inline conclude(ending) {
    assert(result == NOTHING || result == ending);
    result = ending
}

inline note_vote() {
    voted = voted | (in_pair(me) -> 1 << me : 0)
}

inline either_outcome() {
    if
    :: outcome = FINISHED
    :: outcome = LEFT
    fi
}

inline promise() {
    reached[me] = ballot + 1;
    note_vote();
    if
    :: proposal[ballot] == NOTHING ->
        promisers[ballot] = promisers[ballot] | 1 << me;
        report(ballot, me) = accepted[me]
    :: else /* nobody will cite it */
    fi
}

inline propose() {
    for (other : 0 .. MEMBERS - 1) {
        if
        :: has(promisers[ballot], other) ->
            cited = cited | 1 << other;
            latest = (report(ballot, other) > latest -> report(ballot, other) : latest)
        :: skip
        fi
    }
    if
    :: is_quorum(cited) ->
        if
        :: latest > 0 -> outcome = proposal[latest - 1]
        :: else -> either_outcome()
        fi;
        proposal[ballot] = outcome;
        note_vote();
        promisers[ballot] = 0;
        for (other : 0 .. MEMBERS - 1) {
            report(ballot, other) = 0
        }
    :: else
    fi
}

inline accept_proposal() {
    reached[me] = ballot + 1;
    accepted[me] = ballot + 1;
    note_vote();
    acceptors[ballot] = acceptors[ballot] | 1 << me;
    if
    :: is_quorum(acceptors[ballot]) -> conclude(proposal[ballot])
    :: else
    fi
}

inline decide_alone() {
    if
    :: accepted[me] > 0 -> outcome = proposal[accepted[me] - 1]
    :: else -> either_outcome()
    fi;
    decided = decided | 1 << me;
    conclude(outcome)
}

active proctype table() {
    do
    :: atomic {
        select (me : 0 .. MEMBERS - 1);
        select (ballot : 0 .. BALLOTS - 1);
        if
        :: may_vote(me) && reached[me] <= ballot -> promise()
        :: may_vote(me) && me == ballot % ROSTER && proposal[ballot] == NOTHING && is_quorum(promisers[ballot]) ->
            propose()
        :: may_vote(me) && proposal[ballot] != NOTHING && reached[me] <= ballot + 1 && accepted[me] <= ballot ->
            accept_proposal()
        :: in_pair(me) && !has(voted | decided, me) -> noticed = noticed | 1 << me
        :: in_pair(me) && has(noticed, 1 - me) && !has(decided, me) && (me == 0 || !has(noticed, me)) ->
            decide_alone()
        :: in_pair(me) && !CLOSING_VOTE -> conclude(FINISHED)
        :: else
        fi;
        me = 0; ballot = 0; cited = 0; outcome = 0; latest = 0; other = 0
    }
    od
}
