"""export and show: what went in comes out, and users' text stays text."""

import csv
import io
import json
import random

from games import card, compare, damage, document, enemy, pond, yard
from support import ToolTest, sample

LETTERS = "abcXYZ019 _-'\"\\/%;,\n\t\x1béß♀ガ😀"


def by_id(documents):
    return {each["id"]: each for each in documents}


def random_text(rng):
    return "w" + "".join(rng.choices(LETTERS, k=rng.randrange(12))) + "w"


def random_json(rng, depth=3):
    kind = rng.randrange(8 if depth else 6)
    if kind == 6:
        return [random_json(rng, depth - 1) for _ in range(rng.randrange(4))]
    if kind == 7:
        return {random_text(rng): random_json(rng, depth - 1) for _ in range(rng.randrange(4))}
    whole = rng.randrange(-(10 ** rng.randrange(1, 22)), 10 ** rng.randrange(1, 22))
    fraction = rng.uniform(-1, 1) * 10.0 ** rng.randrange(-20, 12)
    return [None, rng.random() < 0.5, whole, fraction, random_text(rng), str(whole)][kind]


def random_value(rng, depth):
    if depth == 0 or rng.random() < 0.6:
        return rng.choice([rng.randrange(1, 20), 2**31 - 1, {"type": "turn"}, {"type": "block"}])
    left, right = random_value(rng, depth - 1), random_value(rng, depth - 1)
    return {"type": rng.choice(["add", "multiply", "divide", "max"]), "left": left, "right": right}


def random_effects(rng, depth=3):
    effects = []
    for _ in range(rng.randint(1, 3)):
        if depth and rng.random() < 0.25:
            effect = {"type": "repeat", "times": 2, "effects": random_effects(rng, depth - 1)}
        else:
            kind = rng.choice(["damage", "block", "heal", "draw", "energy", "discard"])
            effect = {"type": kind, "amount": random_value(rng, 3)}
        if rng.random() < 0.3:
            test = compare(random_value(rng, 2), rng.choice(["<", "=", ">="]), random_value(rng, 2))
            effect["condition"] = rng.choice([test, {"type": "not", "condition": test}])
        if rng.random() < 0.2:
            effect["chance"] = rng.randint(1, 99)
        effects.append(effect)
    return effects


def random_card(rng, number):
    optional = {
        "name": random_text(rng),
        "description": random_text(rng),
        "cost": rng.choice([0, 9, "x"]),
        "keywords": rng.sample(["exhaust", "retain", "innate"], rng.randrange(4)),
        "vars": {"power": rng.randrange(-5, 5)},
        "upgrade": {"effects": random_effects(rng)},
        "translations": {"fr": {"name": random_text(rng)}},
        "notes_of_the_designer": random_json(rng),
    }
    fields = {key: value for key, value in optional.items() if rng.random() < 0.5}
    return card(f"c{number}", *random_effects(rng), **fields)


class Export(ToolTest):
    def round_trip(self, game):
        """Gives the export, having checked that it imports again to the same bytes."""
        for name in ("first.db", "second.db"):
            (self.folder / name).unlink(missing_ok=True)
        self.load(game, "--db", "first.db")
        first = self.tool("--db", "first.db", "export").out
        self.tool("--db", "second.db", "import", "-", stdin=first)
        self.assertEqual(self.tool("--db", "second.db", "export").out, first)
        return json.loads(first)

    def test_cards_come_out_as_they_went_in(self):
        for game in (yard(), pond()):
            exported = self.round_trip(game)
            self.assertEqual(exported["game"], game["game"])
            self.assertEqual(by_id(exported["cards"]), by_id(game["cards"]))

    def test_the_order_does_not_depend_on_the_order_of_import(self):
        game = yard()
        backwards = {key: value[::-1] for key, value in game.items() if key != "game"}
        self.load(game)
        self.load({**backwards, "game": game["game"]}, "--db", "other.db")
        self.assertEqual(self.tool("export").out, self.tool("--db", "other.db", "export").out)

    def test_numbers_that_a_double_cannot_hold_are_kept(self):
        cards = [{"id": "a", "big": 2**53 + 1, "within": [10**25 + 1, 0.1], "code": "007"}]
        self.assertEqual(self.round_trip(cards)["cards"], cards)

    def test_one_of_several_games_has_to_be_named(self):
        self.load(yard())
        self.load(pond())
        result = self.tool("export", code=None)
        self.assertNotEqual(result.code, 0)
        self.assertMentions(result.err, "yard", "pond", "--game")
        self.assertEqual(self.json("export", "--game", "pond")["game"]["id"], "pond")
        self.assertEqual(self.json("export", "yard")["game"]["id"], "yard")

    def test_random_deck_cards_round_trip(self):
        for seed in range(sample(5, 80)):
            rng = random.Random(seed)
            cards = [random_card(rng, number) for number in range(30)]
            exported = by_id(self.round_trip(document(cards=cards))["cards"])
            for each in cards:
                self.assertEqual(exported[each["id"]], each, f"seed {seed}")

    def test_random_catalogues_round_trip(self):
        for seed in range(sample(5, 80)):
            rng = random.Random(seed)
            keys = ["cost", "hp", "rarity", "type", "effects", *(random_text(rng) for _ in "abcd")]
            cards = [
                {"id": f"c{number}", **{key: random_json(rng) for key in rng.sample(keys, 5)}}
                for number in range(30)
            ]
            exported = by_id(self.round_trip(document("shelf", "catalogue", cards=cards))["cards"])
            for each in cards:
                self.assertEqual(exported[each["id"]], each, f"seed {seed}")


class Show(ToolTest):
    def setUp(self):
        super().setUp()
        self.load(yard())

    def test_a_card_has_text_made_from_its_effects(self):
        self.assertMentions(self.tool("show", "jab").out, "Jab", "Deal 6 damage.")
        self.assertIn("Deal 10 damage.", self.tool("show", "jab+").out)
        self.assertEqual(self.json("show", "brace+")["text"], self.json("show", "brace")["text"])

    def test_a_deck_lists_its_cards(self):
        self.assertMentions(self.tool("show", "mixed").out, "Jab", "Brace", "Haymaker", "Sift")

    def test_a_shared_id_means_a_card_then_a_deck(self):
        decks = [{"id": "jab", "cards": ["jab"]}, {"id": "post", "cards": ["jab"]}]
        self.load({"game": {"id": "yard"}, "decks": decks})
        shown = [self.json("show", id)["collection"] for id in ("jab", "post", "enemy:post")]
        self.assertEqual(shown, ["cards", "decks", "enemies"])

    def test_the_game_is_needed_only_where_an_id_is_ambiguous(self):
        self.load(document("other", cards=[card("jab", damage(1))]))
        self.assertEqual(self.json("show", "brace")["game"], "yard")
        self.assertMentions(self.tool("show", "jab", code=1).err, "yard", "other", "--game")
        self.assertEqual(self.json("show", "jab", "--game", "other")["text"], "Deal 1 damage.")


class UsersText(ToolTest):
    NASTY = "A\x1b[31m\x1b]0;x\x07\x9b\u202e\rZ%s%n"

    def test_control_characters_never_reach_a_terminal(self):
        text = self.NASTY
        game = document(
            cards=[card("a", damage(9), name=text, description=text, rarity="common")],
            decks=[{"id": "d", "name": text, "cards": ["a"]}],
            enemies=[{**enemy("e", 5, 1), "name": text}],
        )
        self.load(game)
        self.write("bad.json", [card("b", type=text, **{text: 1})])
        for args, code in (
            (["show", "a"], 0),
            (["show", "d"], 0),
            (["sql", "SELECT name FROM card_stats"], 0),
            (["fight", "d", "e"], 0),
            (["play", "d", "e"], 0),
            (["import", "bad.json"], 1),
            (["show", text], 1),
        ):
            with self.subTest(args):
                output = self.tool(*args, code=code).text
                self.assertIn("Z%s%n", output)
                self.assertNotRegex(output, "[\x1b\x07\x9b\u202e\r]")
        self.assertEqual(self.json("export")["cards"][0]["name"], text)

    def test_csv_cells_are_not_formulas(self):
        names = ["=1+1", "+SUM(A1)", "-A1", "@A1"]
        self.load([card(f"c{n}", name=name) for n, name in enumerate(names)])
        output = self.tool("sql", "--csv", "SELECT name, -5 FROM card_stats ORDER BY id").out
        rows = list(csv.reader(io.StringIO(output)))[1:]
        self.assertEqual(rows, [["'" + name, "-5"] for name in names])

    def test_quotes_in_ids_are_only_letters(self):
        odd = "o'clock\"; DROP TABLE cards;--%"
        decks = [{"id": odd, "cards": [odd]}]
        self.load(
            document(odd, cards=[card(odd, damage(9))], decks=decks, enemies=[enemy(odd, 5, 1)])
        )
        self.assertEqual(self.json("show", odd, "--game", odd)["id"], odd)
        self.assertEqual(self.json("report", "games", "--game", odd)[0]["cards"], 1)
        self.assertEqual(self.json("fight", odd, odd, "--record", "fight.json")["result"], "win")
        self.assertEqual(self.json("replay", "fight.json")["a"], odd)
