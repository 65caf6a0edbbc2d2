"""The named reports, against figures counted from the small games."""

import csv
import io

from games import arena, pond, yard
from support import ToolTest


class Reports(ToolTest):
    def setUp(self):
        super().setUp()
        self.tool("import", self.write("yard.json", yard()), self.write("pond.json", pond()))

    def report(self, name, game, *columns):
        rows = self.json("report", name, "--game", game)
        return [tuple(row[column] for column in columns) for row in rows]

    def test_every_listed_report_runs_in_every_format(self):
        self.load(arena())
        names = [each["name"] for each in self.json("report")]
        self.assertGreaterEqual(len(names), 6)
        self.assertMentions(self.tool("report").out, *names)
        for name in names:
            with self.subTest(name):
                rows = self.json("report", name)
                sheet = list(csv.reader(io.StringIO(self.tool("report", name, "--csv").out)))
                self.assertEqual((sheet[0], len(sheet) - 1), (list(rows[0]), len(rows)))
                self.assertMentions(self.tool("report", name).out, *rows[0])

    def test_cost_curve(self):
        self.assertEqual(
            self.report("cost-curve", "yard", "cost", "count", "percent"),
            [(0, 1, 25), (1, 2, 50), (2, 1, 25)],
        )
        self.assertEqual(self.report("cost-curve", "pond", "cost", "count"), [(0, 1), (2, 1)])

    def test_damage_per_cost(self):
        self.assertEqual(
            self.report("damage-per-cost", "yard", "cost", "per_cost", "strongest"),
            [(1, 6, "jab"), (2, 7, "haymaker")],
        )

    def test_hp_and_damage_by_set(self):
        self.assertEqual(
            self.report("hp-damage-by-set", "pond", "cards", "mean_hp", "max_hp", "max_damage"),
            [(3, 80, 100, 30)],
        )

    def test_rarity_counts(self):
        self.assertCountEqual(
            self.report("rarity-counts", "pond", "rarity", "cards"),
            [("Common", 1), ("Rare", 1), (None, 1)],
        )

    def test_type_counts(self):
        self.assertCountEqual(
            self.report("type-counts", "pond", "kind", "type", "cards"),
            [("Pokémon", "Water", 2), ("Energy", "Water", 1)],
        )

    def test_effect_use(self):
        self.assertEqual(
            self.report("effect-use", "yard", "effect", "cards", "mean_amount"),
            [("damage", 2, 10), ("block", 1, 5), ("discard", 1, 1)],
        )

    def test_an_unknown_game_is_an_error_and_not_an_empty_report(self):
        self.assertIn('"pond"', self.tool("report", "games", "--game", "pont", code=1).err)
