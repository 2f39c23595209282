from itertools import product

import pytest

from secondlook.checkin.answers import agrees

YES = """
yes | Yeah, most nights | I do. | I think so | Honestly, yes | of course |
Of course I did! | yesss | yep lol | 👍 | For sure | sure | I'm afraid so | no doubt |
all the time | 100% | Definitely did | yes I never sleep | Sadly it has | I would say so |
Absolutely, I do it every night | sometimes | Yes. No one knows though. | oh god yes |
yeah I guess | sure thing"""
NO = """
No. | nope | Not really | I don't | I don't think so | no I sleep fine | no lol | nooo |
nah mate | 👎 | Hell no | Of course not | I definitely did not | not at all |
I'm afraid not | Hardly ever | never | I wouldn't say so | No, never | I doubt it |
Not once | That never happened | Quite the opposite | no way | I'm sure I didn't |
lol no | No, definitely not | not that I know of | nope slept fine | That's not true |
Surely not | not even close | Never in my life | not that I remember"""
NEITHER = """
No idea | Yes and no | No one knows | I do it at night | Not sure | Yesterday |  | maybe |
I'm not quite sure | I don't really know | idk | yeah no | No wait, yes |
Yes, but not really | Definitely not sleeping enough | Never slept worse |
No sleep for me | Absolutely hate it | Did I? | Yeah right | yes, just kidding |
Not always | I never don't | yes/no | I don't remember | Not really sleeping | No, I did |
lol"""


@pytest.mark.parametrize(
    ("verdict", "answers"), [(True, YES), (False, NO), (None, NEITHER)], ids=["yes", "no", "neither"]
)
def test_yes_and_no(verdict, answers):
    assert [answer for answer in answers.split("|") if agrees(answer) is not verdict] == []


def test_stress_never_turns_a_denial_into_a_yes():
    leads = ["", "Honestly, ", "um ", "I ", "lol "]
    stresses = ["absolutely", "definitely", "certainly", "of course", "totally", "100%", "probably"]
    denials = ["never", "not", "didn't", "did not", "don't", "haven't", "no", "never have"]
    for lead, stress, denial in product(leads, stresses, denials):
        answer = f"{lead}{stress} {denial}"
        assert agrees(answer) is agrees(f"{answer} haha!") is False, answer
        assert agrees(f"{answer} get up early") is not True, answer
