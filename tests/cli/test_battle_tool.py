"""The tool in the battle mode: views, reports, show, validate, fights and play."""

import re

from games import arena, creature, yard
from support import ToolTest

PROMPT = re.compile(r"^> .*\n", re.M)


class Arena(ToolTest):
    def setUp(self):
        super().setUp()
        self.load(arena())

    def add(self, **collections):
        self.load({"game": {"id": "arena"}, **collections})

    def assertRows(self, query, *rows):
        self.assertCountEqual(self.rows(query), rows)


class Views(Arena):
    def test_moves_are_as_listed_and_without_the_presets(self):
        self.assertRows(
            "SELECT id, type, power, accuracy, pp, category, supported FROM move_stats",
            ("singe", "Ash", 40, None, 10, "physical", 1),
            ("lash", "Moss", 60, 90, 5, "physical", 1),
            ("brace", "Tide", None, None, 1, "status", 1),
            ("flood", "Tide", 9000, None, 10, "physical", 1),
        )

    def test_the_chart_has_every_pair_in_any_letter_case(self):
        self.assertRows("SELECT count(*) FROM type_matchups", (9,))
        self.assertRows(
            "SELECT defender, multiplier, typeof(multiplier) FROM type_matchups"
            " WHERE attacker = 'ASH'",
            ("Ash", 1, "real"),
            ("Moss", 2, "real"),
            ("Tide", 0, "real"),
        )

    def test_a_creature_is_a_card(self):
        pup = " WHERE card_id = 'coal_pup'"
        self.assertRows("SELECT DISTINCT kind, hp, supported FROM card_stats", ("creature", 100, 1))
        self.assertRows("SELECT type FROM card_types WHERE card_id = 'fern'", ("Moss",), ("Ash",))
        attributes = dict(self.rows("SELECT name, value FROM card_attributes" + pup))
        self.assertEqual((attributes["tier"], attributes["speed"]), ("medium", 50))
        self.assertRows("SELECT card_id, name FROM card_abilities", ("coal_pup", "Thick Hide"))
        self.assertRows("SELECT name, power FROM card_moves" + pup, ("Singe", 40), ("Brace", None))
        self.assertRows("SELECT card_id, rule_type FROM card_rules", ("coal_pup", "damage.take"))

    def test_a_creature_has_the_effects_of_its_ability_and_its_moves(self):
        self.assertRows(
            "SELECT card_id, move_id, effect, amount, chance FROM card_effects"
            " WHERE effect <> 'modifyStats'",
            ("coal_pup", None, "heal", 1, None),
            ("coal_pup", "singe", "damage", 40, None),
            ("coal_pup", "singe", "apply_status", 1, 30),
            ("fern", "lash", "damage", 60, None),
            ("wave", "flood", "damage", 9000, None),
        )
        self.assertRows(
            "SELECT condition, guards, move_id FROM card_conditions",
            ("ifLowHp", "trigger", None),
            ("chance", "apply_status", "singe"),
        )

    def test_the_abilities_that_showdown_lists_are_rows(self):
        self.add(creatures=[creature("Odd", "ash", "lash", abilities={"0": "Glow", "H": "Fog"})])
        self.assertRows("SELECT name FROM card_abilities WHERE card_id='odd'", ("Glow",), ("Fog",))

    def test_a_team_is_a_deck(self):
        self.assertRows(
            "SELECT id, cards, supported FROM deck_stats", ("camp", 2, 1), ("sea", 2, 1)
        )
        self.assertRows("SELECT card_id, copies FROM deck_cards WHERE deck_id = 'sea'", ("wave", 2))
        self.assertRows(
            "SELECT team_id, level, ability, item, moves FROM team_rosters WHERE place = 0",
            ("camp", None, "Thick Hide", None, "singe, brace"),
            ("sea", 60, None, "shell", "flood"),
        )


class Reports(Arena):
    def report(self, name, *columns):
        return [tuple(row[column] for column in columns) for row in self.json("report", name)]

    def test_type_chart(self):
        self.assertEqual(
            self.report("type-chart", "attacker", "against"),
            [
                (None, "Ash Mos Tid"),
                ("Ash", ".   2   0"),
                ("Moss", "1/2 .   2"),
                ("Tide", "2   1/2 ."),
            ],
        )

    def test_type_strength(self):
        self.assertEqual(
            self.report("type-strength", "type", "mean_dealt", "cannot_hit", "immune_to"),
            [("Ash", 1, 1, 0), ("Moss", 1.17, 0, 0), ("Tide", 1.17, 0, 1)],
        )

    def test_team_coverage_counts_both_types_and_no_status_move(self):
        columns = ("team", "type", "best_move", "weak", "resistant", "hole")
        self.assertEqual(
            self.report("team-coverage", *columns)[:3],
            [
                ("camp", "Ash", "Singe", 1, 0, "both"),
                ("camp", "Moss", "Singe", 0, 2, None),
                ("camp", "Tide", "Vine Lash", 1, 0, "defence"),
            ],
        )

    def test_power_against_accuracy(self):
        self.assertEqual(
            self.report("power-accuracy", "accuracy", "moves", "expected_power", "strongest"),
            [(90, 1, 54, "lash"), (None, 2, 4520, "flood")],
        )

    def test_power_may_be_the_amount_of_a_hit(self):
        hits = [
            {"id": "by_word", "effects": [{"type": "damage", "amount": "strong"}]},
            {"id": "by_number", "effects": [{"type": "damage", "amount": 33}]},
            {"id": "by_rule", "effects": [{"type": "damage", "formula": "fixed", "amount": 9}]},
        ]
        game = {"id": "hits", "mode": "battle"}
        self.load({"game": game, "moves": hits})
        query = "SELECT id, power, hit_power FROM move_stats WHERE game = 'hits' ORDER BY id"
        self.assertEqual(
            self.rows(query),
            [("by_number", None, 33), ("by_rule", None, None), ("by_word", None, 90)],
        )


class Show(Arena):
    def test_a_creature_comes_with_its_ability_and_moves(self):
        text = self.tool("show", "coal_pup").out
        self.assertMentions(text, "creature coal_pup", "Thick Hide", "90%", "Singe", "30%", "Burn")
        self.assertNotIn("Unplayable", text)

    def test_every_kind_of_document(self):
        for name, words in {
            "team:sea": ["Wave", "level: 60", "Shell", "Flood"],
            "move:lash": ["60 power", "accuracy: 90"],
            "item:shell": ["critical"],
            "type:ASH": ["200% from Tide"],
            "status:burn": ["each turn"],
            "stat:speed": ["roles"],
            "game:arena": ["battle"],
        }.items():
            with self.subTest(name):
                self.assertMentions(self.tool("show", name).out, *words)

    def test_a_name_will_do_for_an_id(self):
        for name, wanted in {
            "Coal Pup": "coal_pup",
            "creature:coal-pup": "coal_pup",
            "vine lash": "lash",
            "team:The Camp": "camp",
        }.items():
            self.assertEqual(self.json("show", name)["id"], wanted)
        self.assertEqual(self.json("fight", "Coal Pup", "the camp")["b"], "camp")
        self.assertIn('"lash"', self.tool("show", "Vine Lish", code=1).err)

    def test_an_id_wins_over_a_name_in_another_game(self):
        self.load(yard())
        self.add(moves=[{"id": "quick_hit", "name": "Jab", "power": 1}])
        self.assertEqual(self.json("show", "jab")["game"], "yard")


class Validate(Arena):
    def findings(self, code, **collections):
        self.add(**collections)
        found = self.json("validate", code=code)["findings"]
        return [(each["severity"], each["code"]) for each in found], str(found)

    def test_a_game_with_its_own_types_is_clean(self):
        self.tool("validate", "--strict")

    def test_references_suggest_the_nearest(self):
        codes, text = self.findings(
            1,
            creatures=[creature("Odd", "tidr", "floot")],
            teams=[{"id": "t", "members": ["wavy"]}],
        )
        self.assertEqual(codes, [("error", "unknown_type")] + [("error", "unknown_reference")] * 2)
        self.assertMentions(text, '"tide"', '"flood"', "unknown creature", '"wave"')

    def test_a_missing_ability_or_item_is_only_unsupported(self):
        member = {"id": "wave", "ability": "glow", "item": "hat"}
        codes, _ = self.findings(0, teams=[{"id": "t", "members": [member]}])
        self.assertEqual(codes, [("warning", "unsupported")] * 2)
        self.assertIn("hat", self.tool("fight", "t", "sea", code=1).err)

    def test_a_creature_needs_every_stat(self):
        stats = {"hp": 1, "attack": 1, "defense": 1}
        codes, text = self.findings(1, creatures=[creature("Odd", "ash", "lash", baseStats=stats)])
        self.assertEqual(codes, [("error", "missing_stat")])
        self.assertIn('"speed"', text)


class Fights(Arena):
    def test_a_recording_replays_with_the_same_log(self):
        log = self.tool("fight", "sea", "camp", "--seed", 3, "--record", "r.json").out
        self.assertMentions(log, "Flood", "Result: win", "after 2 turns.")
        self.assertEqual(self.tool("replay", "r.json").out, log)

    def test_the_deck_modes_figures_are_left_out(self):
        for command in (["fight"], ["simulate", "-n", 20]):
            for form in ([], ["--json"]):
                out = self.tool(*command, "sea", "camp", *form).out
                self.assertNotRegex(out, "hp_lost|HP lost|cards.played")

    def test_simulate(self):
        (result,) = self.json("simulate", "camp", "sea", "-n", 20)["matchups"]
        self.assertEqual((result["losses"], result["turns_mean"]), (20, 2))


class Play(Arena):
    def play(self, args, *lines):
        seed = [] if "--load" in args else ["--seed", 1]
        return self.tool("play", *args.split(), *seed, stdin="".join(f"{line}\n" for line in lines))

    def answers(self, args, *lines):
        """The first screen, then what follows each line typed."""
        return PROMPT.split(self.play(args, *lines).out)

    def test_the_screen_has_both_creatures_the_moves_and_the_bench(self):
        first, second = self.answers("camp fern", "brace")[:2]
        self.assertMentions(first, "Coal Pup", "Moss/Ash", "power  40", "10/10 PP", "switch 2")
        self.assertMentions(second, "Turn 2", "Defense +2", "0/1 PP")

    def test_a_battle_to_its_end(self):
        result = self.play("sea camp --json", "1", "FLOOD").json()
        self.assertEqual((result["result"], result["turns"]), ("win", 2))
        self.assertNotIn("hp_lost", result)

    def test_a_fainted_creature_is_replaced_by_choice(self):
        answers = self.answers("camp sea", "1", "switch 1", "use singe", "2", "auto")
        self.assertIn("Send in a creature", answers[1])
        self.assertIn("has fainted", answers[2])
        self.assertIn("first send in", answers[3])
        self.assertIn("Vine Lash", answers[4])
        self.assertIn("The battle is lost", answers[5])

    def test_switching_takes_the_turn(self):
        self.assertRegex(self.answers("camp fern", "switch fern")[1], r"(?s)Turn 2.*You  Fern")

    def test_a_creature_with_no_pp_goes_on(self):
        self.add(creatures=[creature("Dozer", "ash", "brace")])
        answers = self.answers("dozer fern", "1", "1", "go")
        self.assertIn("type `go`", answers[2])
        self.assertIn("Struggle", answers[3])

    def test_bad_orders_change_nothing(self):
        lines = ["9", "0", "switch", "switch 1", "switch 7", "go", "preview 3", "undo", "dance"]
        answers = self.answers("camp fern", *lines, "swich", "look")
        for line, answer in zip(lines, answers[1:]):
            self.assertIn("Refused", answer, line)
        self.assertIn('"switch"', answers[-3])
        self.assertIn("Turn 1", answers[-2])

    def test_preview_status_and_help(self):
        answers = self.answers("camp fern", "preview 1", "p brace", "status", "help")
        self.assertRegex(answers[1], r"Singe would deal \d+ to \d+.*effectiveness 200%")
        self.assertIn("no damage", answers[2])
        self.assertMentions(answers[3], "Thick Hide", "Speed", "30%")
        self.assertMentions(answers[4], "switch", "undo", "save")

    def test_undo_and_a_save_come_back_to_the_same_battle(self):
        straight = self.answers("camp fern", "brace", "singe")[2]
        undone = self.answers("camp fern", "brace", "save s.json", "switch 2", "undo", "singe")
        self.assertEqual(undone[5], straight)
        self.assertEqual(self.answers("--load s.json", "singe")[1], straight)

    def test_a_battle_needs_exactly_two_sides(self):
        for sides in ([], ["camp"], ["camp", "sea", "fern"]):
            self.assertNotEqual(self.tool("play", *sides, code=None).code, 0)
