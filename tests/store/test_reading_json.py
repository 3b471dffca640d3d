from lastbone.api.readings import score_reading
from lastbone.game import rules_for
from lastbone.store.reading_json import reading_from_json, reading_to_json

VERSION_1 = """{"size":[640,480],"joints":[],"groups":[{"kind":"hand","tiles":[0]}],"centre":null,
"tiles":[{"values":[6,2],"confidence":0.5,"corners":[[0,0],[1,0],[1,2],[0,2]],
"doubts":["Is that the 6-2? It is hard to read."],"alternatives":[[9,2]],"hidden":false}],
"doubts":["Something here {looks} like a tile.","The photo is very dark."],
"unread":[[[5,5],[6,5],[6,7],[5,7]]]}"""


def test_a_reading_stored_with_sentences_opens_whole_and_can_be_stored_again():
    reading = reading_from_json(VERSION_1)
    assert score_reading(reading, rules_for()).warnings == (
        "Something here {looks} like a tile.",
        "The photo is very dark.",
        "Is that the 6-2? It is hard to read.",
    )
    assert reading.unread == (((5, 5), (6, 5), (6, 7), (5, 7)),)
    assert reading_from_json(reading_to_json(reading)) == reading
