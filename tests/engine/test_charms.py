"""The form of charms that every game shares."""

import msgpack
import pytest

from engine.charms import (
    THEY,
    Charm,
    CharmEffect,
    EffectKind,
    charm_options,
    charm_text,
    read_charms,
)
from engine.errors import SetupError

VOCABULARY = {
    "hand": EffectKind(lambda effect, who: f"{who.they} hold {effect.amount} more", range(1, 3)),
    "bleed": EffectKind(lambda effect, who: f"every pile hurts {who.them}"),
}
POUCH = Charm("Pouch", (CharmEffect("hand", 2), CharmEffect("bleed")))


def test_an_ordinary_table_has_no_charms_and_no_option_for_them():
    assert charm_options([(), ()]) == {}
    assert read_charms(VOCABULARY, {}, 2) == ((), ())


def test_charms_come_back_from_disk_as_they_were():
    options = charm_options([(POUCH,), ()])
    assert msgpack.unpackb(msgpack.packb(options)) == options
    assert read_charms(VOCABULARY, options, 2) == ((POUCH,), ())


def test_rules_text_is_made_from_the_effects_and_suits_the_holder():
    assert charm_text(VOCABULARY, POUCH) == "You hold 2 more. Every pile hurts you."
    assert charm_text(VOCABULARY, POUCH, THEY) == "They hold 2 more. Every pile hurts them."


@pytest.mark.parametrize(
    ("charms", "cause"),
    [
        ("lucky", "cannot be read"),
        ([[]], "has 2 seats, but lists charms for 1"),
        ([[{"name": "X", "effects": []}], []], "cannot be read"),
        ([[{"name": "X", "effects": [{"kind": "hnad"}]}], []], "did you mean 'hand'"),
        ([[{"name": "X", "effects": [{"kind": "hand", "amount": 9}]}], []], "from 1 to 2"),
        ([[{"name": "X", "effects": [{"kind": "hand", "card": "Ace"}]}], []], "apply to 'Ace'"),
    ],
)
def test_charms_that_the_rules_cannot_handle_are_refused_with_the_cause(charms, cause):
    with pytest.raises(SetupError, match=cause):
        read_charms(VOCABULARY, {"charms": charms}, 2)
