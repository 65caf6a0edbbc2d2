"""The command line itself: help, exit codes, suggestions and where the database is."""

import re
import subprocess
import unittest
from pathlib import Path

from games import yard
from support import PATIENCE, TOOL, ToolTest, checked, environment

COMMANDS = {
    "import": ["game.json"],
    "validate": [],
    "export": [],
    "sql": ["SELECT 1"],
    "show": ["jab"],
    "report": ["games"],
    "fight": ["jabs", "gate"],
    "simulate": ["jabs", "gate", "-n", "5"],
    "play": ["jabs", "gate"],
    "replay": ["fight.json"],
    "test": ["scenarios.json"],
    "reference": [],
}


class Help(ToolTest):
    def test_help_lists_every_command(self):
        for flag in ("--help", "-h"):
            listed = re.findall(r"^  (\w+)  ", self.tool(flag).out, re.M)
            self.assertLessEqual(set(COMMANDS), set(listed))

    def test_every_command_has_help_with_an_example(self):
        for command in COMMANDS:
            with self.subTest(command):
                result = self.tool(command, "--help")
                self.assertMentions(result.out, f"Usage: carddb {command}", "--json")
                self.assertRegex(result.out, rf"Example:\n +carddb {command}\b")
                self.assertEqual(result.err, "")
        self.assertEqual(self.files(), [])

    def test_version(self):
        self.assertRegex(self.tool("--version").out, r"^carddb \d+\.\d+\.\d+\n")

    def test_reference_needs_no_database(self):
        self.assertMentions(self.tool("reference").out, "upgrade_hand", "deck_has_card", "ethereal")
        self.assertEqual(self.files(), [])


class BadUsage(ToolTest):
    def test_bad_usage_exits_with_2_and_explains_on_standard_error(self):
        self.load(yard())
        simulate = ["simulate", "jabs", "gate"]
        for args in (
            [],
            ["import"],
            ["sql"],
            ["show"],
            ["replay"],
            ["test"],
            ["show", "jab", "brace"],
            ["fight", "jabs"],
            ["fight", "jabs", "gate", "lane"],
            ["simulate", "jabs"],
            ["export", "--dry-run"],
            ["export", "--db"],
            ["sql", "SELECT 1", "--csv", "--json"],
            ["sql", "SELECT 1", "--time-limit", "soon"],
            ["import", "game.json", "--mode", "chess"],
            ["play", "--load", "save.json", "--seed", "1"],
            *([*simulate, "-n", n] for n in ("0", "-5", "1.5", "many", "", "9" * 30)),
            *([*simulate, "--seed", seed] for seed in ("-1", "1x", 2**64)),
            [*simulate, "--threads", "0"],
        ):
            with self.subTest(args):
                result = self.tool(*args, code=2)
                self.assertEqual(result.out, "")
                self.assertNotEqual(result.err, "")

    def test_a_mistyped_command_or_option_suggests_the_nearest(self):
        self.assertRegex(self.tool("simulat", code=2).err, r"did you mean .?simulate")
        self.assertRegex(self.tool("import", "x", "--prun", code=2).err, r"did you mean .?--prune")

    def test_a_mistyped_id_suggests_the_nearest(self):
        self.load(yard())
        for args, nearest in (
            (["show", "haymakr"], "haymaker"),
            (["fight", "mixd", "gate"], "mixed"),
            (["simulate", "jabs", "gate", "ogr"], "ogre"),
            (["export", "--game", "yardd"], "yard"),
            (["report", "cost-curv"], "cost-curve"),
        ):
            with self.subTest(args):
                self.assertRegex(self.tool(*args, code=1).err, rf"did you mean .?{nearest}")

    def test_an_unknown_policy_names_a_known_one(self):
        self.load(yard())
        result = self.tool("fight", "jabs", "gate", "--policy", "baselin", code=None)
        self.assertNotEqual(result.code, 0)
        self.assertIn("baseline", result.err)


class Conventions(ToolTest):
    def test_the_database_is_the_option_then_the_variable_then_cards_db(self):
        self.load(yard(), "--db", "option.db", env={"CARDDB": "variable.db"})
        self.assertEqual(self.files(), ["game.json", "option.db"])
        self.load(yard(), env={"CARDDB": "variable.db"})
        self.assertEqual(self.files(), ["game.json", "option.db", "variable.db"])
        self.load(yard())
        self.assertTrue(self.db.exists())

    def test_commands_that_read_do_not_create_the_database(self):
        for command in ("validate", "export", "sql", "show", "report", "fight", "simulate", "play"):
            with self.subTest(command):
                self.assertIn("cards.db", self.tool(command, *COMMANDS[command], code=1).err)
                self.assertEqual(self.files(), [])

    def test_options_go_before_or_after_arguments(self):
        self.load(yard(), "--db", "other.db")
        after = self.tool("fight", "mixed", "ogre", "--seed", 3, "--db", "other.db")
        before = self.tool("--db", "other.db", "fight", "--seed=3", "mixed", "ogre")
        self.assertEqual(before.out, after.out)

    def test_two_dashes_end_the_options(self):
        self.tool("import", "--", self.write("--odd.json", yard()))
        self.assertEqual(self.column("SELECT game FROM game_stats"), ["yard"])

    def test_every_command_gives_one_json_value(self):
        self.load(yard())
        self.tool("fight", "jabs", "gate", "--record", "fight.json")
        scenario = {"name": "Idle", "enemies": ["post"], "expect": {"you.hp": 30}}
        self.write("scenarios.json", {"game": "yard", "scenarios": [scenario]})
        for command, args in COMMANDS.items():
            with self.subTest(command):
                self.assertIsInstance(self.json(command, *args), (dict, list))

    @unittest.skipUnless(Path("/dev/full").exists(), "needs /dev/full")
    def test_output_that_cannot_be_written_is_a_failure(self):
        self.load(yard())
        for command in ([TOOL, "export"], [TOOL, "sql", "SELECT 1"]):
            with open("/dev/full", "wb") as full:
                done = subprocess.run(
                    command,
                    cwd=self.folder,
                    env=environment(),
                    stdout=full,
                    stderr=subprocess.PIPE,
                    timeout=PATIENCE,
                )
            self.assertIn("write", checked(command, done.returncode, b"", done.stderr, 1).err)
