"""Writes the coach's sentences that describe and compare moves in Jungle Brawl."""

from collections import Counter
from collections.abc import Sequence
from functools import cache

from ai.analyst import Plan
from ai.commentator import NO_FACT, Commentator, Fact, Facts, LuckEvent
from ai.games.jungle_brawl.bots.choices import Hand, without
from ai.games.jungle_brawl.bots.inference import RECENT_ENTRIES, Belief, Inference
from engine.events import Event
from engine.games.jungle_brawl import rules
from engine.games.jungle_brawl.cards import FULL_LIFE, HAND_SIZE, Kind
from engine.games.jungle_brawl.game import GAME
from engine.games.jungle_brawl.state import COVER, RESOLVE, Move, View
from engine.setup import Seat
from engine.text import count, listed, shorten

_KNOCKOUT_VALUE, _SPECIAL_VALUE = 8.0, 2.5
"""The value of knocking a player out, and of holding a special card, in points of life."""
_EXPECTED_ANSWER = 0.7
"""The probability at or above which the coach expects an opponent to have a playable card, and so
does not call it bad luck when they play one.
"""


class JungleBrawlCommentator(Commentator[Move, View]):
    """Writes the coach's explanations of why one Jungle Brawl move is better than another, and of
    the player's good and bad luck."""

    def __init__(self, view: View, names: Sequence[str]) -> None:
        super().__init__(GAME, view, names)
        self._hand = tuple(sorted(view.hand))
        self._damage, self._heal = rules.total(view.pile)
        self._belief = cache(self._infer)

    def facts(self, plan: Plan) -> Facts:
        (move,) = plan
        if move.verb == RESOLVE:
            return self._take_pile_facts()
        kept = without(self._hand, move.card)
        return (self._cover_facts if move.verb == COVER else self._play_facts)(move.card, kept)

    def habit(self, played: Plan, best: Plan) -> str:
        (move,), (better,), cards = played, best, self.view.cards
        if move.verb == COVER:
            return "You cover with a card that you need"
        if move.verb == RESOLVE:
            return "You take a pile that you could pass on"
        special = cards[move.card].special
        if not self.view.pile:
            return "You open with a special" if special else "You open with the wrong attack"
        if better.verb == RESOLVE:
            return "You spend a special too cheaply" if special else "You feed a pile best taken"
        if special and not cards[better.card].special:
            return "You spend a special where a match would do"
        return "You answer with the wrong card"

    def luck_event(self, following: Sequence[Sequence[Event]]) -> LuckEvent | None:
        """Return the coach's remark on how lucky the next move was for the player, or None if there
        is nothing to remark on. That move is the player's draw or an opponent's turn.
        """
        view, events = self.view, following[0]
        for event in events:
            if event.kind == "draw" and event.secret_of == view.seat:
                drawn = [self._name(kind) for kind in event.facts["cards"]]
                lucky = any(view.cards[kind].special for kind in event.facts["cards"])
                return LuckEvent(
                    f"You drew {listed(drawn)}{'' if lucky else ': no special'}.", lucky
                )
        if not events or view.turn == view.seat or view.covering:
            return None
        name, mine = self.names[view.turn], bool(view.pile) and view.pile[-1].seat == view.seat
        deadly = self._damage >= view.life[view.turn]
        pile = f"{'your' if mine else 'a'} {'deadly ' * deadly}pile of {self._damage}"
        if events[0].kind == "resolve":
            if not view.hand_sizes[view.turn] or not (mine or deadly):
                return None
            return LuckEvent(f"{name} {'had no answer to' if deadly else 'took'} {pile}.", True)
        card = self._name(events[0].facts["card"])
        if view.pile:
            odds = self._chance_to_answer(view.turn, view.pile[-1].card)
            words = f"{name} had {card} to answer {pile}, at about {_rough_percent(odds)}%."
            return LuckEvent(words, False) if odds < _EXPECTED_ANSWER else None
        answered = bool(rules.playable(view.cards, view.hand, events[0].facts["card"]))
        can = "could" if answered else "could not"
        return LuckEvent(f"{name} opened with {card}, which you {can} answer.", answered)

    def _cover_facts(self, kind: Kind, kept: Hand) -> Facts:
        """Return the coach's arguments for and against setting the card `kind` aside for the whole
        game, as each player must do with one card before play. `kept` is the hand that is left.
        """
        cards, name = self.view.cards, self._name(kind)
        both, specials = self._names(kept), self._specials(kept)
        damage, heal = sum(cards[k].damage for k in kept), sum(cards[k].heal for k in kept)
        brings = f"{both}, for {damage} damage and {heal or 'no'} healing"
        return {
            "attacks": Fact(
                0.3 * damage + 0.4 * heal, f"You start with {brings}.", f"It leaves you {brings}."
            ),
            "specials": Fact(
                _SPECIAL_VALUE * len(specials),
                f"You keep {self._names(specials)}, which can answer anything." if specials else "",
                f"It gives up {name}, a special, for the whole game.",
            ),
            "pair": Fact(
                float(kept[0] == kept[1] and not specials),
                f"With {both} you can play again when the pile comes back.",
                f"It breaks up your pair of {name}." * (kind in kept),
            ),
        }

    def _take_pile_facts(self) -> Facts:
        """Return the facts about taking the pile and its damage, instead of playing a card on
        it."""
        view, damage = self.view, self._damage
        life, attacker = view.life[view.seat], view.pile[-1].seat
        if damage >= life:
            out = f"With {life} life left, taking {damage} knocks you out."
            return {"pile": Fact.either_way(out, -10 * _KNOCKOUT_VALUE)}
        heal, draws = min(self._heal, FULL_LIFE - view.life[attacker]), HAND_SIZE - len(view.hand)
        drop = f"You drop to {life - damage} life" if damage else "You lose no life"
        fresh = f"You draw {count(draws, 'card')} and open" if draws else "You open"
        return {
            "pile": Fact(
                -damage,
                f"{drop}, and the pile is gone.",
                f"{drop}, when you could pass the pile on.",
            ),
            "return": Fact(0.0, f"{drop} now, before the pile can grow and come back.", ""),
            "specials": self._kept_specials_fact(self._hand, ""),
            "cards": Fact(1.0 + 0.7 * draws, f"{fresh} the next brawl.", ""),
            "heal": Fact(-heal, "", f"It heals {self.names[attacker]} by {heal}." * bool(heal)),
        }

    def _play_facts(self, kind: Kind, kept: Hand) -> Facts:
        """Return the facts about playing the card `kind`, which leaves the hand `kept`."""
        view, card = self.view, self.view.cards[kind]
        effect = rules.effect_of(card, view.pile)
        damage = self._damage + effect.damage
        heal = min(self._heal + effect.heal, FULL_LIFE - view.life[view.seat])
        direction = -view.direction if effect.flips else view.direction
        target = rules.next_living(view.life, view.seat, direction)
        name, answers = self.names[target], self._chance_to_answer(target, kind)
        deadly, rivals = damage >= view.life[target], sum(life > 0 for life in view.life) - 1
        sends = f"It sends {name} {f'a deadly {damage}' if deadly else f'{damage} damage'}"
        sends += f", and {_answer_clause(name, answers)}." if damage else "."
        if not view.pile:
            spends = f"It spends {card.name} to open, when it could turn a whole pile later."
        else:
            spends = f"It spends {self._name(kind)} on a pile of {self._damage}."
        return {
            "pile": Fact.either_way(
                sends, (1 - answers) * (damage + deadly * _KNOCKOUT_VALUE) / rivals
            ),
            "return": self._returning_pile_fact(kind, kept, damage, answers**rivals),
            "specials": self._kept_specials_fact(kept, spends * bool(card.special)),
            "cards": Fact(-1.0 * (not kept), "", "It empties your hand." * (not kept)),
            "heal": Fact(
                (1 - answers) * heal,
                f"You heal {heal} if {name} takes it." * bool(heal),
                f"It heals you {heal} at most." if heal else "It heals you nothing.",
            ),
            "attacks": self._kept_attack_fact(kind, kept, target),
            "left": Fact.either_way(f"It leaves you {self._names(kept)}." if kept else ""),
        }

    def _returning_pile_fact(
        self, kind: Kind, kept: Hand, damage: int, return_chance: float
    ) -> Fact:
        """Return the fact about the risk that the pile comes back to the player after they play
        `kind` and keep `kept`. `damage` is the pile's total with that card, and `return_chance` is
        the probability that every opponent passes the pile on."""
        view = self.view
        if not return_chance:
            return NO_FACT
        if specials := self._specials(kept):
            spare = self._name(specials[0])
            return Fact(
                -return_chance,
                f"If the pile comes back, you can still answer with {spare}.",
                f"The pile may come back, and cost you {spare} too.",
            )
        deadly = damage >= view.life[view.seat]
        risk = return_chance * (damage + 1 + deadly * _KNOCKOUT_VALUE)
        cost = "it knocks you out" if deadly else "you must take it"
        if kind in kept:
            return Fact(
                -risk / 2,
                f"If it comes back matched, you have a second {self._name(kind)}.",
                f"If it comes back on a special, {cost}.",
            )
        return Fact(-risk, "", f"If the pile comes back you have no answer, and {cost}.")

    def _kept_specials_fact(self, kept: Hand, spending: str) -> Fact:
        """Return the coach's argument about the special cards that a move leaves in the hand
        `kept`.

        Keeping them counts for the move. `spending` is the sentence to say against it.
        """
        specials = self._specials(kept)
        keeps = (
            f"It keeps {self._names(specials)} for a pile that matters more." if specials else ""
        )
        return Fact(_SPECIAL_VALUE * len(specials), keeps, spending)

    def _kept_attack_fact(self, kind: Kind, kept: Hand, target: Seat) -> Fact:
        """Return the coach's argument about the strongest attack card left in the hand `kept` after
        playing `kind`. `target` is the opponent who then faces the pile's damage.
        """
        cards = self.view.cards
        best = max(kept, key=lambda held: cards[held].damage, default=None)
        if best is None or not cards[best].damage:
            return NO_FACT
        finishes = cards[best].damage >= self.view.life[target]
        use = f", enough to finish {self.names[target]}" if finishes else " for later"
        return Fact(
            0.2 * cards[best].damage + finishes,
            f"It keeps {self._name(best)}{use}.",
            f"It uses up {self._name(kind)}, your hardest attack."
            * (cards[kind].damage > cards[best].damage),
        )

    def _chance_to_answer(self, seat: Seat, top: Kind) -> float:
        """Return the chance that `seat` holds a card that can be played on the card `top`."""
        if not self.view.hand_sizes[seat]:
            return 0.0
        held = self._belief(seat).items()
        return sum(p for hand, p in held if rules.playable(self.view.cards, hand, top))

    def _infer(self, seat: Seat) -> Belief:
        """Return the probability of each hand that `seat` may hold, given their recent play."""
        return Inference(self.view, [seat], RECENT_ENTRIES).belief(seat)

    def _specials(self, hand: Hand) -> Hand:
        """Return the hand's Imitate, Reflect and Steal cards, which can be played on any pile."""
        return tuple(kind for kind in hand if self.view.cards[kind].special)

    def _names(self, kinds: Hand) -> str:
        """Return the cards' names as a list in words, with copies grouped, as in "a pair of
        Drain"."""
        several = {2: "a pair of ", 3: "three of "}
        return listed(several.get(n, "") + self._name(k) for k, n in Counter(kinds).items())

    def _name(self, kind: Kind) -> str:
        """Return the name of the card with this index, shortened to fit in a sentence."""
        return shorten(self.view.cards[kind].name, 20)


def _answer_clause(name: str, answers: float) -> str:
    """Return a clause such as "Toucan can answer about 40% of the time". `answers` is the
    probability that the named player can play on the pile."""
    if not answers:
        return f"{name} cannot answer"
    return f"{name} can answer about {_rough_percent(answers)}% of the time"


def _rough_percent(chance: float) -> int:
    """Return a chance as a percentage to the nearest 5, kept between 5 and 95."""
    return min(95, max(5, 5 * round(20 * chance)))
