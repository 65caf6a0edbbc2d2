"""The public views, read with Python's SQLite, as any other program would."""

from games import card, compare, damage, document, pond, yard
from support import ToolTest

COLUMNS = {
    "card_stats": "game, id, name, kind, set_id, rarity, hp, cost, prizes, supported",
    "card_types": "game, card_id, type, role, value",
    "card_attributes": "game, card_id, name, value",
    "card_abilities": "game, card_id, name, text",
    "card_fields": "game, card_id, field, value",
    "card_rules": "game, card_id, rule_type, category, priority, text",
    "card_conditions": "game, card_id, condition",
    "card_moves": "game, card_id, name, cost, power",
    "card_effects": "game, card_id, effect, amount, status, chance",
    "deck_stats": "game, id, name, cards, supported",
    "deck_cards": "game, deck_id, card_id, copies",
}


class Views(ToolTest):
    def assertRows(self, query, *rows):
        self.assertCountEqual(self.rows(query), rows)

    def test_every_view_has_its_columns_and_gives_the_tool_the_same_rows(self):
        ruled = card(
            "ruled",
            damage(1, condition=compare({"type": "turn"}, ">", 1)),
            type="power",
            rules=[{"on": "card.play", "add": -1}],
        )
        self.load(yard())
        self.load(pond())
        self.load(document("more", cards=[ruled]))
        for view, columns in COLUMNS.items():
            with self.subTest(view):
                query = f"SELECT {columns} FROM {view}"
                rows = [tuple(row.values()) for row in self.json("sql", query)]
                self.assertTrue(rows)
                self.assertRows(query, *rows)

    def test_an_upgrade_is_no_row_and_an_x_cost_is_null(self):
        self.load([card("a", damage(1), cost="x", upgrade={"effects": [damage(2)]})])
        self.assertRows("SELECT id, cost, supported FROM card_stats", ("a", None, 1))
        self.assertRows("SELECT effect, amount FROM card_effects", ("damage", 1))

    def test_effects_come_with_what_guards_them(self):
        soak = {"type": "apply_status", "status": "wet", "amount": 2, "target": "target"}
        late = compare({"type": "turn"}, ">", 3)
        effects = [damage("{hit}"), {**soak, "chance": 30}, {"type": "draw", "condition": late}]
        self.load(document(cards=[card("a", *effects, vars={"hit": 7})], statuses=[{"id": "wet"}]))
        self.assertRows(
            "SELECT effect, amount, status, chance, condition IS NOT NULL FROM card_effects",
            ("damage", 7, None, None, 0),
            ("apply_status", 2, "wet", 30, 0),
            ("draw", 1, None, None, 1),
        )
        self.assertRows(
            "SELECT condition, guards FROM card_conditions",
            ("compare", "draw"),
            ("chance", "apply_status"),
        )

    def test_rules_have_priorities_from_1_to_5(self):
        rules = [{"on": "card.play", "add": 1, "priority": "highest"}, {"on": "heal", "add": 1}]
        self.load([card("a", type="power", rules=rules)])
        self.assertRows("SELECT rule_type, priority FROM card_rules", ("card.play", 5), ("heal", 3))

    def test_a_trading_card_becomes_related_rows(self):
        self.load(pond())
        self.assertRows(
            "SELECT name, kind, rarity, hp, prizes FROM card_stats WHERE id = 'p1-1'",
            ("Newtle", "Pokémon", "Common", 60, 1),
        )
        self.assertRows(
            "SELECT name, cost, power FROM card_moves", ("Splosh", 2, 30), ("Guess", 0, None)
        )
        self.assertRows(
            "SELECT type, role, value FROM card_types WHERE card_id = 'p1-1'",
            ("Water", "type", None),
            ("Grass", "weakness", "×2"),
            ("Fire", "resistance", "-30"),
        )
        self.assertRows("SELECT name, text FROM card_abilities", ("Bask", "Enjoy the sun."))
        self.assertRows("SELECT field, value FROM card_fields", ("artist", "Nobody"))
        attributes = dict(self.rows("SELECT name, value FROM card_attributes WHERE card_id='p1-1'"))
        self.assertEqual((attributes["stage"], attributes["retreat_cost"]), ("Basic", 2))

    def test_entries_for_one_card_add_up(self):
        entries = ["a", {"id": "a", "count": 2}, "a+", "b"]
        self.load(document(cards=[card("a"), card("b")], decks=[{"id": "d", "cards": entries}]))
        self.assertRows("SELECT card_id, copies FROM deck_cards", ("a", 4), ("b", 1))
        self.assertRows("SELECT cards, supported FROM deck_stats", (5, 1))

    def test_support_follows_a_card_into_its_decks(self):
        odd = {"id": "odd", "type": "skill", "cost": 1, "description": "Befriend the moon."}
        wound = {"id": "bruise", "type": "status", "keywords": ["unplayable"], "effects": []}
        self.load(document(cards=[odd, wound], decks=[{"id": "d", "cards": ["odd"]}]))
        self.assertRows("SELECT id, supported FROM card_stats", ("odd", 0), ("bruise", 1))
        self.assertRows("SELECT supported FROM deck_stats", (0,))
        self.load(document(cards=[card("odd")]))
        self.assertRows("SELECT supported FROM deck_stats", (1,))

    def test_a_catalogue_fills_card_stats_where_its_fields_fit(self):
        teapot = {"id": "t", "name": "Teapot", "cost": "3", "hp": 9, "rarity": "Odd", "spout": "S"}
        self.load([teapot, {"id": "u", "name": "Urn", "cost": "a song"}])
        self.assertRows(
            "SELECT name, cost, hp, rarity FROM card_stats",
            ("Teapot", 3, 9, "Odd"),
            ("Urn", None, None, None),
        )
        self.assertRows("SELECT value FROM card_fields WHERE field = 'spout'", ("S",))
