"""What the person who tapped is waiting for goes first, and in as few calls as it can."""

from tests.scenes import newest


async def calls_of(club, tapping):
    since = len(club.env.http_requests)
    await tapping
    made = club.env.http_requests[since:]
    return ["answer" if it.path.endswith("/callback") else it.method for it in made]


async def test_a_move_is_answered_before_the_table_and_the_next_hand_are_edited(club, under_way):
    alice, _ = await under_way()
    assert await calls_of(club, alice.move()) == ["answer", "PATCH", "PATCH"]


async def test_the_rules_at_a_table_take_one_call(club, under_way):
    alice, _ = await under_way()
    assert await calls_of(club, alice.tap("Rules", club.table)) == ["answer"]


async def test_an_objection_shows_on_the_table_before_the_question_is_deleted(club, under_way):
    alice, bob = await under_way()
    await alice.slash("eights end")
    await alice.tap("End the match")
    question, since = newest(bob, f"<@{bob.id}>"), len(club.env.http_requests)
    await bob.press(question, next(it for it in question.buttons if "object" in it["custom_id"]))
    answer, *later = club.env.http_requests[since:]
    token = answer.path.split("/")[-2]  # Only this reaches the question.
    deletion = next(n for n, it in enumerate(later) if it.method == "DELETE" and token in it.path)
    assert "PATCH" in [it.method for it in later[:deletion]]
