"""The results that were acknowledged, kept apart from tdtool: who scored what against whom, and in which round."""

from tests.trust.director.deeds import badge_of, seats_of


def _score(people, seat, result):
    sides = (badge_of(people[seat.game.white]), result.white), (badge_of(people[seat.game.black]), result.black)
    return seat.round.number, frozenset(sides), result.rated, seat.game.counts


def scores_of(event):
    """By game."""
    people = event.people_by_entry()
    return {seat.game.id: _score(people, seat, seat.game.result) for seat in seats_of(event) if seat.game.result}


class Shadow:
    def __init__(self):
        self.scores = {}

    def acknowledge(self, request, shown, before, after):
        """`shown` is the event on the request's page: a result is meant for the two people who were named there."""
        for seat in seats_of(before):
            if seat.game.result and request.gives_up(seat):
                self._release(seat, after)
        for seat in seats_of(shown):
            if seat.game.id in request.enters:
                result = request.enters[seat.game.id]
                self._set(seat.game.id, result and _score(shown.people_by_entry(), seat, result))
        for seat in seats_of(after):
            if seat.game.result and seat.game.id not in self.scores and request.brings(seat):
                self._set(seat.game.id, _score(after.people_by_entry(), seat, seat.game.result))

    def take_back(self, before, after):
        """Of a change that led from `before` to `after`."""
        earlier, later = scores_of(before), scores_of(after)
        for game in earlier.keys() | later.keys():
            if earlier.get(game) != later.get(game):
                self._set(game, earlier.get(game))

    def _release(self, seat, after):
        if scores_of(after).get(seat.game.id) != self.scores[seat.game.id]:
            self._set(seat.game.id, None)

    def _set(self, game, score):
        if score:
            self.scores[game] = score
        else:
            self.scores.pop(game, None)
