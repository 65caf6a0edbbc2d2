"""sql: its three formats, and that it only ever reads."""

import csv
import io

from games import yard
from support import ToolTest

ENDLESS = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT count(*) FROM n"


class Sql(ToolTest):
    def setUp(self):
        super().setUp()
        self.load(yard())

    def test_a_table(self):
        out = self.tool("sql", "SELECT id, cost FROM card_stats WHERE cost <> 1 ORDER BY id").out
        rows = [line.split() for line in out.splitlines() if line.strip("- ")]
        self.assertEqual(rows, [["id", "cost"], ["haymaker", "2"], ["sift", "0"]])

    def test_json_keeps_types(self):
        query = f"SELECT {2**63 - 1} AS i, 0.1 + 0.2 AS r, '7' AS t, NULL AS n"
        self.assertEqual(
            self.json("sql", query), [{"i": 2**63 - 1, "r": 0.1 + 0.2, "t": "7", "n": None}]
        )
        self.assertEqual(self.json("sql", "SELECT 1 WHERE 0"), [])

    def test_json_stays_valid_for_values_that_it_has_no_form_for(self):
        out = self.tool("sql", "--json", "SELECT 1e999 a, x'00ff' b, CAST(x'ff' AS TEXT) c")
        self.assertEqual(list(out.json()[0]), ["a", "b", "c"])
        self.assertNotIn("Infinity", out.out)

    def test_csv_is_quoted(self):
        out = self.tool("sql", "--csv", "SELECT 'a,b' AS x, 'say \"hi\"' AS y, ? AS z", "1\n2").out
        self.assertEqual(
            list(csv.reader(io.StringIO(out))), [["x", "y", "z"], ["a,b", 'say "hi"', "1\n2"]]
        )

    def test_values_are_bound(self):
        query = "SELECT id FROM card_stats WHERE cost >= ? OR name = ?"
        self.assertEqual(self.json("sql", query, 2, "' OR 1 --"), [{"id": "haymaker"}])

    def test_a_missing_value_is_not_taken_for_null(self):
        self.assertNotEqual(self.tool("sql", "SELECT ?, ?", 1, code=None).code, 0)

    def test_a_query_from_standard_input(self):
        self.assertEqual(self.json("sql", "-", stdin="SELECT 2 AS n; -- two\n"), [{"n": 2}])

    def test_a_mistake_is_named(self):
        self.assertIn("card_stat", self.tool("sql", "SELECT * FROM card_stat", code=1).err)
        self.assertIn("nosuch", self.tool("sql", 'SELECT "nosuch" FROM card_stats', code=1).err)

    def test_it_cannot_write_attach_or_create_a_file(self):
        before = self.db.read_bytes()
        for query in (
            "DELETE FROM documents",
            "UPDATE cards SET name = 'x' RETURNING name",
            "WITH t AS (SELECT 1) INSERT INTO games (id, mode) SELECT 'x', 'deck' FROM t",
            "SELECT 1; DELETE FROM documents",
            "DROP VIEW card_stats",
            "CREATE TABLE t (x)",
            "CREATE TEMP TABLE t (x)",
            "ATTACH 'other.db' AS other",
            "ATTACH 'file:other.db?mode=rwc' AS other",
            "ATTACH 'cards.db' AS again",
            "VACUUM",
            "VACUUM INTO 'copy.db'",
            "ANALYZE",
            "PRAGMA user_version = 99",
            "PRAGMA journal_mode = WAL",
            "PRAGMA writable_schema = ON",
            "SELECT load_extension('./nothing')",
        ):
            with self.subTest(query):
                self.assertNotEqual(self.tool("sql", query, code=1).err, "")
                self.assertEqual(self.db.read_bytes(), before)
                self.assertEqual(self.files(), ["cards.db", "game.json"])

    def test_it_stops_at_its_time_limit(self):
        self.assertIn("limit", self.tool("sql", ENDLESS, "--time-limit", "0.2", code=1).err)
