"""The test command: how it counts, fails and explains."""

import json

from games import card, damage, yard
from support import ToolTest


def scenario(name="Jab hits", played="jab", **fields):
    return {
        "name": name,
        "you": {"hand": [played]},
        "enemies": ["post"],
        "do": [{"play": played, "target": "e1"}],
        "expect": {"e1.hp": 14},
        **fields,
    }


PASSING = scenario()
FAILING = scenario("Jab hits harder", expect={"e1.hp": 11})
UNSUPPORTED = scenario("The moon", "odd")


class Scenarios(ToolTest):
    def setUp(self):
        super().setUp()
        game = yard()
        game["cards"] += [
            {"id": "odd", "type": "skill", "cost": 1, "description": "Befriend the moon."},
            card("gamble", damage(6, chance=50)),
        ]
        self.load(game)

    def file(self, *scenarios, name="scenarios.json"):
        return self.write(name, {"game": "yard", "scenarios": scenarios})

    def statuses(self, *scenarios, code):
        results = self.json("test", self.file(*scenarios), code=code)["results"]
        self.assertEqual([each["name"] for each in results], [each["name"] for each in scenarios])
        return [each["status"] for each in results]

    def test_it_ends_with_the_counts(self):
        path = self.file(PASSING, FAILING, UNSUPPORTED, scenario("Again"))
        last = self.tool("test", path, code=1).out.splitlines()[-1]
        self.assertEqual(last, "2 passed, 1 failed, 1 unsupported")

    def test_json_has_each_status(self):
        self.assertEqual(
            self.statuses(PASSING, FAILING, UNSUPPORTED, code=1),
            ["passed", "failed", "unsupported"],
        )

    def test_unsupported_fails_only_under_strict(self):
        path = self.file(PASSING, UNSUPPORTED)
        self.assertIn("Befriend the moon.", self.tool("test", path).out)
        self.assertIn("1 unsupported", self.tool("test", path, "--strict", code=1).out)

    def test_an_unsupported_card_that_stays_in_its_pile_does_not_count(self):
        self.assertEqual(self.statuses(scenario(you={"hand": ["jab", "odd"]}), code=0), ["passed"])

    def test_a_failure_shows_expected_actual_and_the_log(self):
        out = self.tool("test", self.file(FAILING), code=1).out
        self.assertMentions(out, "Jab hits harder", "e1.hp", "expected 11", "actual 14", "play Jab")

    def test_coins_fix_chance_and_must_all_be_used(self):
        cases = [
            scenario("Heads", "gamble", coins=["heads"]),
            scenario("Tails", "gamble", coins=["tails"], expect={"e1.hp": 20}),
            scenario("Left over", "gamble", coins=["heads", "heads"]),
            scenario("Missing", "gamble", coins=[]),
        ]
        self.assertEqual(self.statuses(*cases, code=1), ["passed", "passed", "failed", "failed"])

    def test_refused_steps(self):
        step = {"play": "jab", "target": "e1", "refused": True}
        tired = {"hand": ["jab"], "energy": 0}
        cases = [
            scenario("Refused as expected", you=tired, do=[step], expect={"e1.hp": 20}),
            scenario("Not refused", do=[step]),
            scenario("Refused by surprise", you=tired, expect={"e1.hp": 20}),
        ]
        self.assertEqual(self.statuses(*cases, code=1), ["passed", "failed", "failed"])

    def test_choices_take_the_first_option_unless_answered(self):
        you = {"hand": ["sift", "jab", "brace"]}
        answered = [{"play": "sift", "choose": ["brace"]}]
        cases = [
            scenario("First", you=you, do=[{"play": "sift"}], expect={"you.hand": ["brace"]}),
            scenario("Answered", you=you, do=answered, expect={"you.hand": ["jab"]}),
        ]
        self.assertEqual(self.statuses(*cases, code=0), ["passed", "passed"])

    def test_a_mistake_in_a_scenario_never_passes(self):
        for bad, word in (
            (scenario(expect={"e1.hpp": 14}), "e1.hpp"),
            (scenario(expect={"e9.hp": 0}), "e9"),
            (scenario(expect={}), "expects nothing"),
            (scenario(played="jabb"), "jabb"),
            (scenario(expcet={"e1.hp": 1}), "expcet"),
            (scenario(do=[{"dance": True}]), "dance"),
        ):
            with self.subTest(word):
                self.assertIn(word, self.tool("test", self.file(bad), code=1).text)

    def test_files_folders_and_standard_input(self):
        self.file(PASSING, name="suite/a.json")
        self.file(PASSING, name="suite/deeper/b.json")
        self.write("suite/game.json", yard())
        piped = json.dumps({"game": "yard", "scenarios": [PASSING]})
        out = self.tool("test", "suite", self.file(PASSING), "-", stdin=piped).out
        self.assertIn("4 passed, 0 failed, 0 unsupported", out)

    def test_nothing_to_run_is_a_failure(self):
        (self.folder / "empty").mkdir()
        for path in ("empty", "absent.json", "game.json"):
            with self.subTest(path):
                self.assertRegex(self.tool("test", path, code=1).text, f"{path}|no scenarios")

    def test_a_syntax_error(self):
        text = self.tool("test", self.write("bad.json", '{"scenarios": ['), code=1).text
        self.assertMentions(text, "bad.json", "invalid JSON")

    def test_the_game_and_encoding_options(self):
        text = json.dumps({"game": "nowhere", "scenarios": [scenario("Café")]}, ensure_ascii=False)
        args = ["test", self.write("latin.json", text.encode("latin-1")), "--encoding", "latin1"]
        self.assertIn("nowhere", self.tool(*args, code=1).text)
        self.assertEqual(self.json(*args, "--game", "yard")["results"][0]["name"], "Café")

    def test_scenarios_can_sit_beside_cards_in_a_folder_that_is_imported(self):
        self.file(PASSING, name="mine/scenarios.json")
        self.write("mine/game.json", yard())
        self.tool("import", "mine", "--prune")
        self.assertEqual(self.rows("SELECT game, cards FROM game_stats"), [("yard", 4)])
