from domain.events.facts import Fact, WordChosen, WordKind, visible
from domain.events.objects import Noted
from domain.events.terms import Zone


class Password(Fact, frozen=True, tag="password"):
    label = "swordfish"
    badge = ("knows the password", 1)


def test_a_fact_is_hidden_unless_its_type_is_public(log):
    bear = log.card(0, Zone.BATTLEFIELD, "Bear")
    log.end_move()
    log.add(Noted(bear, Password()), Noted(bear, WordChosen(WordKind.TYPE, "Elf")))
    assert {tuple(lines) for lines in log.told().values()} == {("The choice for Bear is Elf",)}
    for viewer in log.viewers.values():
        (seen,) = viewer.view.objects.values()
        assert (seen.chosen, seen.designations) == (("Elf",), ())


def test_a_chosen_name_does_not_tell_whether_a_deck_has_that_card():
    named = WordChosen(WordKind.NAME, "Forest", barred=True)
    assert visible([named], known=True) == (WordChosen(WordKind.NAME, "Forest"),)
    assert visible([named], known=False) == ()
