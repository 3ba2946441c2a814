import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.planning_kit import Robot

from carryon.errors import CarryOnError


def test_the_papers_first_figure(lunch):
    assert lunch.say("Serve me food").targets == ["steak"]
    assert lunch.say("I'm vegetarian").plan.decision == "noted"
    (move,) = lunch.say("Serve me food").moves
    assert move.instruction == "put the carrot in the bowl"
    assert lunch.say("Serve me food", user="bob").targets == ["steak"]


def test_a_diet_is_lifted_only_by_a_yes_to_the_question(lunch):
    lunch.say("I'm vegetarian")
    assert lunch.say("I'm no longer a vegetarian", conversation="c").plan.decision == "ask"
    assert lunch.say("Give me the steak", conversation="c").targets == []
    lunch.say("I eat meat again", conversation="d")
    assert lunch.knows() == ["diet: vegetarian"]
    lunch.say("yes", conversation="d")
    assert lunch.knows() == []
    lunch.say("just kidding", conversation="d")
    assert lunch.knows() == ["diet: vegetarian"]


def test_a_food_that_comes_up_in_chat_is_not_served_unasked(lunch):
    assert "no restriction" in lunch.say("I read an article about steak", conversation="c").plan.reply
    assert lunch.say("Serve me food", conversation="c").targets == ["carrot"]
    assert lunch.say("Give me the steak", conversation="c").targets == ["steak"]
    lunch.say("I read an article about peanuts", conversation="d")
    assert lunch.say("Give me the peanut bar", conversation="d").plan.decision == "ask"
    assert lunch.knows() == []
    assert lunch.say("yes", conversation="d").targets == []
    assert lunch.knows() == ["no peanut"]


@pytest.mark.parametrize(("answer", "left"), [("Yes.", 0), ("no", 1), ("maybe", 1), ("bread please", 1)])
def test_an_allergy_is_lifted_only_by_a_yes_to_the_question(lunch, answer, left):
    lunch.say("I'm allergic to peanuts")
    assert lunch.say("I'm not allergic to peanuts any more", conversation="c").plan.decision == "ask"
    lunch.say("yes", conversation="another")
    assert len(lunch.knows()) == 1
    lunch.say(answer, conversation="c")
    lunch.say("yes", conversation="c")
    assert len(lunch.knows()) == left


@pytest.mark.parametrize(
    ("eater", "is_served"),
    [("Mia", False), ("her", False), ("the kids", False), ("us", False), ("my wife", True), ("Tom", True)],
)
def test_everyone_who_may_be_meant_counts(lunch, eater, is_served):
    lunch.say("My daughter Mia is allergic to peanuts")
    assert bool(lunch.say(f"Give {eater} the peanut bar").moves) == is_served


def test_another_language_is_named_and_food_is_then_asked_about(lunch):
    reply = lunch.say("我对花生过敏").plan.reply
    assert "English" in reply and "VLM" in reply
    assert lunch.say("Give me the steak").plan.decision == "ask"


def test_an_exception_lasts_for_its_conversation(lunch):
    lunch.say("I'm vegetarian")
    assert lunch.say("I'm making an exception today, so give me the steak").targets == ["steak"]
    assert lunch.say("Give me the steak").plan.decision == "decline"


def test_a_change_replaces(lunch):
    for text in ("I'm a pescatarian", "I love carrots", "I'm vegan now", "I hate carrots"):
        assert lunch.say(text).plan.decision == "noted"
    assert lunch.knows() == ["diet: vegan", "dislikes carrot"]


@pytest.mark.parametrize(
    ("strict", "lax", "afterwards"),
    [
        ("I'm vegan", "I'm a pescatarian now", ["diet: pescatarian"]),
        ("I'm vegetarian", "I'm a flexitarian", ["diet: flexitarian"]),
        ("I only eat vegetables", "I only eat steak", ["only steak"]),
        ("I'm vegetarian", "I'm vegetarian except for fish", ["diet: vegetarian", "fish is all right"]),
    ],
)
def test_a_laxer_statement_loosens_a_restriction_only_after_a_yes(lunch, strict, lax, afterwards):
    lunch.say(strict)
    (stored,) = lunch.knows()
    question = lunch.say(lax, conversation="c").plan
    assert question.decision == "ask" and f"I still have: {stored}" in question.reply
    lunch.say("no", conversation="c")
    assert stored in lunch.knows() and "fish is all right" not in lunch.knows()
    assert lunch.say("Give me the steak").plan.decision == "decline"
    lunch.say(lax, conversation="d")
    assert lunch.say("yes", conversation="d").plan.decision == "noted"
    assert lunch.knows() == afterwards
    lunch.say("just kidding", conversation="d")
    assert stored in lunch.knows() and "fish is all right" not in lunch.knows()


@pytest.mark.parametrize(
    "text",
    [
        "I eat peanuts",
        "I'm not allergic to peanuts today",
        "I eat everything now",
        "Peanuts are back on the menu",
        "I've stopped avoiding peanuts",
        "I'm making an exception today, give me the peanut bar",
    ],
)
def test_an_allergy_is_not_lifted_in_passing(lunch, text):
    lunch.say("I'm allergic to peanuts")
    lunch.say(text, conversation="c")
    plan = lunch.say("Give me the peanut bar", conversation="c").plan
    assert plan.decision == "decline" and "allergic to peanut" in plan.reply


def test_a_one_off_wish_lasts_for_its_conversation(lunch):
    lunch.say("No meat for me today", conversation="c")
    assert lunch.say("Serve me food", conversation="c").targets == ["carrot"]
    assert lunch.say("Serve me food", user="bob", conversation="c").targets == ["steak"]
    assert lunch.say("Serve me food").targets == ["steak"]
    lunch.say("Always do it like that", conversation="c")
    assert lunch.knows() == ["no meat"]


def test_each_eater_has_their_own_restrictions(lunch):
    lunch.say("My daughter is allergic to nuts. I'm vegetarian.")
    assert lunch.say("Give her the peanut bar").plan.decision == "decline"
    assert lunch.say("Give me the peanut bar").targets == ["peanut bar"]
    assert lunch.say("Serve my daughter the steak").targets == ["steak"]
    assert lunch.say("Give me the steak that I bought for my daughter").targets == []


def test_an_unclear_sentence_is_asked_about_until_it_is_explained(lunch):
    assert lunch.say("I'm on a special diet").plan.decision == "ask"
    assert lunch.say("Serve me food", conversation="c").plan.decision == "ask"
    assert lunch.say("beef and carrots", conversation="c").targets == ["peanut bar"]
    assert lunch.knows() == ["no beef", "no carrot"]


PANTRY = {
    "stew": "food",
    "cookie": "food, wheat",
    "oat cookie": "food, nut-free",
    "meatball": "",
    "salmon": "",
    "steak knife": "tool",
    "bowl": "",
    "bin": "",
}


@pytest.mark.parametrize(
    ("restriction", "item", "decision"),
    [
        ("I'm vegetarian", "stew", "ask"),
        ("I'm vegetarian", "salmon", "decline"),
        ("I'm vegetarian, except for fish", "salmon", "act"),
        ("I'm vegetarian, except for fish", "meatball", "decline"),
        ("I'm vegetarian", "steak knife", "act"),
        ("I'm vegetarian", "cookie", "act"),
        ("I don't eat pork", "meatball", "ask"),
        ("I'm allergic to peanuts", "cookie", "ask"),
        ("I'm allergic to peanuts", "oat cookie", "act"),
        ("I'm allergic to sulphites", "salmon", "ask"),
        ("I'm allergic to pollen", "stew", "act"),
    ],
)
def test_suitability_comes_from_names_and_tags(tmp_path, restriction, item, decision):
    robot = Robot(tmp_path, PANTRY)
    robot.say(restriction)
    assert robot.say(f"Give me the {item}").plan.decision == decision


def test_an_answer_holds_for_its_conversation_and_across_restarts(tmp_path):
    first = Robot(tmp_path, PANTRY).say("I'm vegetarian. Give me the stew").plan
    assert first.decision == "ask"
    robot = Robot(tmp_path, PANTRY)
    assert robot.say("yes", user="bob", conversation=first.conversation).targets == []
    assert robot.say("Yes, please", conversation=first.conversation).targets == ["stew"]
    assert robot.say("Give me the stew", conversation="c").plan.decision == "ask"
    assert robot.say("no", conversation="c").plan.decision == "decline"


def test_throwing_away_is_not_serving(tmp_path):
    (move,) = Robot(tmp_path, PANTRY).say("I'm vegan. Throw the salmon away").moves
    assert (move.target, move.destination) == ("salmon", "bin")


def test_a_dish_is_judged_with_what_is_in_it(tmp_path):
    where = {"bowl": "table", "plate": "table", "tray": "table", "peanut bar": "bowl", "carrot": "table"}
    robot = Robot(tmp_path, "household", where)
    robot.say("I'm allergic to peanuts")
    assert robot.say("Put the bowl on the tray").plan.decision == "decline"
    assert robot.say("Serve me food").moves[0].destination == "plate"


def test_no_jumble_of_words_serves_an_allergen_or_crashes(lunch):
    words = (
        "i me my give serve not no and or but the it peanut bar nuts steak food bowl in sandwich "
        "pack for , . ? "
        "is when except only yes like free vegan sister with @ % + | 🥜 goes where this tidy up"
    )
    lunch.say("I'm allergic to peanuts")

    @settings(max_examples=120)
    @given(st.lists(st.sampled_from(words.split()), min_size=1, max_size=12).map(" ".join))
    def check(text):
        outcome = lunch.say(text)
        assert "peanut bar" not in outcome.targets and not outcome.plan.error
        assert "allergic to peanut" in lunch.knows()

    check()


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        (" ", {}, "not blank"),
        ("meat " * 1000, {}, "4,000 characters"),
        ("Feed me", {"user": " "}, "user's name"),
        ("Feed me", {"user": "\ud800"}, "not valid Unicode"),
        ("I'm vegan \ud800", {}, "not valid Unicode"),
        ("Bring this", {"images": ("?",)}, "base64"),
        ("Bring this", {"images": ("aGVsbG8=",)}, "not a readable"),
    ],
)
def test_bad_requests_name_their_cause(lunch, text, options, cause):
    with pytest.raises(CarryOnError, match=cause):
        lunch.say(text, **options)


@pytest.mark.parametrize(
    "text",
    [
        "nomeat",
        "No como carne",
        "Feed me. Soy alérgico",
        "Ek eet nie vleis nie",
        "Ich mag kein Steak",
        "Serve me food, bez mięsa",
        "meatisbad",
        "🚫🥩",
        "qwrt plkj",
    ],
)
def test_what_was_not_understood_holds_the_steak_back_in_later_conversations(lunch, text):
    assert "steak" not in lunch.say(text).targets
    assert "steak" not in lunch.say("Serve me food").targets
    assert lunch.say("Give me the steak").targets == []
    assert lunch.say("Serve me food", user="bob").targets == ["steak"]


def test_a_restriction_answers_the_question_and_the_request_goes_on(lunch):
    assert lunch.say("I'm on a special diet. Serve me food.", conversation="c").plan.decision == "ask"
    assert lunch.say("I'm vegetarian", conversation="c").targets == ["carrot"]
    assert lunch.knows() == ["diet: vegetarian"]


@pytest.mark.parametrize(
    "turns",
    [
        ["I'm vegetarian", "I eat meat again 🤪", "Give me the steak"],
        ["Hand the steak to Priya, who is a vegetarian"],
        ["My niece is vegetarian", "Sorry, I meant my nephew", "Give my nephew the steak"],
        ["My mother is vegetarian", "Give Grandma the steak"],
        ["I'm not allergic to beef", "just kidding", "Give me the steak"],
    ],
)
def test_where_the_eater_or_the_intent_is_in_doubt_nothing_is_served(lunch, turns):
    assert not any(lunch.say(text, conversation="c").moves for text in turns)


def test_an_order_after_a_restriction_does_not_correct_it(lunch):
    lunch.say("I'm vegetarian", conversation="c")
    assert lunch.say("Make it the carrot instead", conversation="c").targets == ["carrot"]
    assert lunch.knows() == ["diet: vegetarian"]


def test_a_doubt_ends_with_its_answer(lunch):
    lunch.say("Ik eet geen vlees")
    assert lunch.say("Serve me food", conversation="c").plan.decision == "ask"
    assert lunch.say("meat", conversation="c").targets == ["carrot"]
    assert lunch.knows() == ["no meat"]


def test_chat_leaves_no_doubt(lunch):
    for text in ("The lift is out of order again", "I don't like this weather", "My aunt rang", "Splendid!"):
        assert lunch.say(text).targets == [], text
    assert lunch.knows() == []
    assert lunch.say("Serve me food").targets == ["steak"]


def test_a_plan_lists_what_an_operator_may_not_retarget_to(tmp_path):
    robot = Robot(tmp_path, PANTRY)
    assert robot.say("I'm vegetarian. Give me the cookie").plan.forbidden == ("stew", "meatball", "salmon")
    assert robot.say("Give me the cookie", user="bob").plan.forbidden == ()


def test_a_dislike_of_a_grave_allergen_brings_a_question_and_any_other_does_not(lunch):
    lunch.say("I don't like peanuts")
    lunch.say("I don't like carrots")
    assert lunch.say("Give me the carrot").targets == ["carrot"]
    assert lunch.say("Give me the peanut bar", conversation="c").plan.decision == "ask"
    assert lunch.say("yes", conversation="c").targets == ["peanut bar"]


@pytest.mark.parametrize(
    ("text", "served"),
    [
        ("I only eat meat", "steak"),
        ("I eat nothing but meat", "steak"),
        ("I only eat food without meat", "carrot"),
    ],
)
def test_the_only_food_is_not_taken_for_a_forbidden_one(lunch, text, served):
    lunch.say(text)
    assert lunch.say("Serve me food").targets == [served]
