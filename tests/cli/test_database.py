"""The database file: whose it is, and that its rows are the only source of rules."""

from concurrent.futures import ThreadPoolExecutor

from games import card, compare, damage, document, enemy, yard
from support import ToolTest


class Ownership(ToolTest):
    def assertRefusedUntouched(self, cause):
        self.write("game.json", yard())
        before = self.db.read_bytes()
        for args in (["import", "game.json"], ["validate"], ["export"], ["sql", "SELECT 1"]):
            with self.subTest(args):
                error = self.tool(*args, code=1).err
                self.assertIn("cards.db", error)
                self.assertRegex(error, cause)
                self.assertEqual(self.db.read_bytes(), before)
                self.assertEqual(self.files(), ["cards.db", "game.json"])

    def test_a_foreign_database(self):
        self.change("CREATE TABLE recipes (name)")
        self.assertRefusedUntouched("not a carddb|another")

    def test_a_file_that_is_no_database(self):
        self.write("cards.db", "Dear diary,\n" * 100)
        self.assertRefusedUntouched("not a")

    def test_a_newer_database(self):
        self.load(yard())
        self.change("PRAGMA user_version = 9999")
        self.assertRefusedUntouched("newer")

    def test_an_empty_file_becomes_a_database(self):
        self.write("cards.db", b"")
        self.load(yard())
        self.assertEqual(self.column("SELECT game FROM game_stats"), ["yard"])

    def test_a_truncated_database_is_an_error(self):
        self.load(yard())
        self.write("cards.db", self.db.read_bytes()[:6000])
        self.assertRegex(self.tool("export", code=1).err, "malformed|damaged")

    def test_a_folder_that_is_not_there_is_named(self):
        self.assertIn("nowhere", self.load(yard(), "--db", "nowhere/cards.db", code=1).err)

    def test_the_file_is_sound_and_can_be_read_from_a_read_only_folder(self):
        self.load(yard())
        self.assertEqual(self.column("PRAGMA integrity_check"), ["ok"])
        self.assertEqual(self.rows("PRAGMA foreign_key_check"), [])
        self.assertNotEqual(self.column("PRAGMA journal_mode"), ["wal"])

    def test_reading_changes_no_byte(self):
        self.load(yard())
        before = self.db.read_bytes()
        for args in (["validate"], ["export"], ["show", "jab"], ["fight", "jabs", "gate"]):
            self.tool(*args)
        self.assertEqual(self.db.read_bytes(), before)

    def test_imports_at_the_same_time_all_land(self):
        names = [self.write(f"g{n}.json", [card("a")]) for n in range(6)]
        with ThreadPoolExecutor(len(names)) as pool:
            list(pool.map(lambda name: self.tool("import", name), names))
        self.assertEqual(self.column("SELECT count(*) FROM card_stats"), [6])


class RowsAreTheRules(ToolTest):
    def setUp(self):
        super().setUp()
        # 7 damage a turn from turn 3 on takes 21 HP by turn 5.
        wait = card("wait", damage(7, condition=compare({"type": "turn"}, ">=", 3)))
        decks = [{"id": "d", "cards": ["wait"]}]
        self.load(document(cards=[wait], decks=decks, enemies=[enemy("post", 21, 1)]))
        self.assertEqual(self.turns(), 5)

    def turns(self):
        return self.json("fight", "d", "post")["turns"]

    def edit(self, name, old, new):
        statement = "UPDATE node_arguments SET value = ? WHERE name = ? AND value = ?"
        self.assertEqual(self.change(statement, new, name, old), 1)

    def effect(self):
        return self.json("export")["cards"][0]["effects"][0]

    def test_an_effect_row_changes_the_fight_and_the_export(self):
        self.edit("amount", 7, 21)
        self.assertEqual(self.turns(), 3)
        self.assertEqual(self.effect()["amount"], 21)

    def test_a_condition_row_changes_the_fight_and_the_export(self):
        self.edit("right", 3, 6)
        self.assertEqual(self.turns(), 8)
        self.assertEqual(self.effect()["condition"]["right"], 6)

    def test_importing_again_undoes_an_edit(self):
        self.edit("amount", 7, 21)
        self.tool("import", "game.json")
        self.assertEqual(self.turns(), 5)

    def test_a_row_that_makes_no_sense_is_reported(self):
        self.edit("is", ">=", "roughly")
        self.assertIn("roughly", self.tool("validate", code=1).out)
        self.assertMentions(self.tool("fight", "d", "post", code=1).err, "wait", "roughly")
