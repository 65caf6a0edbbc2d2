"""import: what it recognises, and how documents add to and replace one another."""

import itertools
import json

from games import card, critter, damage, document, yard
from support import ToolTest

CARDS = "SELECT id FROM card_stats ORDER BY id"
GAMES = "SELECT game, mode FROM game_stats ORDER BY game"


def counted(report, what):
    return sum(change[what] for change in report["changes"] if change["collection"] == "cards")


class Recognition(ToolTest):
    def test_a_bare_card_imports_as_it_stands(self):
        self.load(card("strike", damage(6), name="Strike"), name="cards.json")
        self.assertEqual(self.rows(GAMES), [("cards", "deck")])
        self.assertEqual(
            self.rows("SELECT id, name, kind, cost, supported FROM card_stats"),
            [("strike", "Strike", "attack", 1, 1)],
        )

    def test_the_mode_is_what_bare_cards_show(self):
        self.load([card("jab")], name="a.json")
        self.load([critter("x-1", "Newtle")], name="b.json")
        self.load([{"name": "Teapot", "volume": 2}], name="c.json")
        self.assertEqual(self.rows(GAMES), [("a", "deck"), ("b", "tcg"), ("c", "catalogue")])

    def test_the_mode_option_beats_what_bare_cards_show(self):
        self.load([{"id": "a", "effects": "sparkly"}], "--mode", "catalogue")
        self.assertEqual(self.rows(GAMES), [("game", "catalogue")])

    def test_cards_with_legalities_belong_to_pokemon_tcg(self):
        self.load([critter("x1-1", "Newtle", legalities={})])
        self.assertEqual(self.rows("SELECT game, set_id FROM card_stats"), [("pokemon-tcg", "x1")])

    def test_another_tools_unknown_word_is_kept(self):
        self.load([critter("x1-1", "Newtle", legalities={}, subtypes=["Basic", "Glittery"])])
        exported = self.tool("export").out
        self.assertIn("Glittery", exported)
        self.tool("--db", "second.db", "import", "-", stdin=exported)

    def test_the_game_option_overrides_a_header(self):
        self.load(yard(), "--game", "copy")
        self.assertEqual(self.rows(GAMES), [("copy", "deck")])

    def test_standard_input(self):
        self.tool("import", "-", "--game", "piped", stdin=json.dumps([card("jab")]))
        self.assertEqual(self.rows("SELECT game, id FROM card_stats"), [("piped", "jab")])

    def test_files_are_recognised_by_content(self):
        self.load(yard(), name="notes.txt")
        self.assertEqual(self.rows(GAMES), [("yard", "deck")])

    def test_a_folder_is_searched_and_other_files_are_skipped_with_a_note(self):
        self.write("data/deep/er/game.json", yard())
        self.write("data/LICENSE", "Do as you please.\n")
        self.assertIn("LICENSE", self.tool("import", "data").err)
        self.assertEqual(self.rows(GAMES), [("yard", "deck")])

    def test_a_folder_that_links_to_itself_is_read_once(self):
        self.write("data/game.json", yard())
        (self.folder / "data/again").symlink_to(".")
        self.assertEqual(counted(self.json("import", "data"), "added"), 4)

    def test_words_match_in_any_case_and_strings_are_numbers(self):
        self.load([card("jab", {"type": "DAMAGE", "amount": "6"}, type="Attack", cost="2")])
        self.assertEqual(self.rows("SELECT kind, cost FROM card_stats"), [("attack", 2)])
        self.assertEqual(self.rows("SELECT effect, amount FROM card_effects"), [("damage", 6)])


class Encodings(ToolTest):
    TEXT = json.dumps([card("cafe", name="Café")], ensure_ascii=False)

    def test_a_byte_order_mark_is_allowed(self):
        self.load(self.TEXT.encode("utf-8-sig"))
        self.assertEqual(self.column("SELECT name FROM card_stats"), ["Café"])

    def test_other_encodings_go_through_the_option(self):
        for game, encoding in enumerate(("ISO-8859-1", "UTF-16")):
            self.load(self.TEXT.encode(encoding), "--encoding", encoding, "--game", f"g{game}")
        self.assertEqual(self.column("SELECT name FROM card_stats"), ["Café", "Café"])

    def test_bytes_that_do_not_decode_give_the_place_and_the_option(self):
        result = self.load(b"\n\n" + self.TEXT.encode("latin-1"), code=1)
        self.assertMentions(result.text, "game.json", "--encoding")
        self.assertRegex(result.text, r"line 3|:3:")

    def test_an_unknown_encoding_is_named(self):
        result = self.load(self.TEXT, "--encoding", "RUNES", code=None)
        self.assertNotEqual(result.code, 0)
        self.assertIn("RUNES", result.text)


class Replacing(ToolTest):
    def test_a_second_import_changes_nothing(self):
        self.load(yard())
        before = self.db.read_bytes()
        report = self.json("import", "game.json")
        self.assertEqual(
            [counted(report, what) for what in ("added", "changed", "unchanged")], [0, 0, 4]
        )
        self.assertEqual(self.db.read_bytes(), before)

    def test_a_document_is_replaced_whole(self):
        self.load([card("jab", damage(1), damage(2), keywords=["retain"])])
        self.load([card("jab", damage(3))])
        self.assertEqual(self.json("export")["cards"], [card("jab", damage(3))])

    def test_a_later_file_adds_to_a_game_named_by_id_alone(self):
        self.load(yard())
        self.load({"game": {"id": "yard"}, "cards": [card("kick")]})
        self.assertEqual(self.column(CARDS), ["brace", "haymaker", "jab", "kick", "sift"])
        self.assertEqual(self.json("export")["game"], yard()["game"])

    def test_files_come_in_any_order(self):
        game = yard()
        names = [
            self.write(f"{key}.json", {"game": {"id": "yard"}, key: game.pop(key)})
            for key in ("cards", "decks")
        ]
        names.append(self.write("rest.json", game))
        self.load(yard())
        expected = self.tool("export").out
        for number, order in enumerate(itertools.permutations(names)):
            self.tool("--db", f"{number}.db", "import", *order)
            self.assertEqual(self.tool("--db", f"{number}.db", "export").out, expected, order)

    def test_the_same_document_twice_is_no_conflict(self):
        self.tool("import", self.write("a.json", yard()), self.write("b.json", yard()))
        self.assertEqual(len(self.column(CARDS)), 4)

    def test_a_dry_run_says_what_would_change_and_stores_nothing(self):
        self.load(yard(), "--dry-run")
        self.assertEqual(self.files(), ["game.json"])
        self.load(yard())
        before = self.db.read_bytes()
        newer = document(cards=[card("jab"), card("kick")])
        report = self.load(newer, "--dry-run", "--prune", "--json").json()
        self.assertEqual(
            [counted(report, what) for what in ("added", "changed", "removed")], [1, 1, 3]
        )
        self.assertEqual(self.db.read_bytes(), before)

    def test_prune_drops_only_from_the_imported_games(self):
        self.load(yard())
        self.load(document("other", cards=[card("kept")]))
        self.load(document(cards=[card("jab")]), "--prune")
        self.assertEqual(self.column(CARDS), ["jab", "kept"])
        self.assertEqual(self.rows("SELECT * FROM deck_stats"), [])
        self.assertEqual(self.rows("PRAGMA foreign_key_check"), [])
