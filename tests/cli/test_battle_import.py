"""Importing battle games: native documents, presets, Showdown's tables and team text."""

import json
import re
import unicodedata

from support import SOURCE, ToolTest, run, select_rows, shared

STATS = {"hp": 100, "attack": 90, "defense": 80, "speed": 70}
JAB = {"name": "Quick Jab", "type": "beast", "power": 40, "accuracy": 100, "pp": 20}
PLAIN = {
    "name": "Bump",
    "basePower": 40,
    "accuracy": 100,
    "pp": 35,
    "priority": 0,
    "category": "Physical",
    "type": "Normal",
    "target": "normal",
    "flags": {"contact": 1, "protect": 1, "bullet": 1},
    "desc": "No additional effect.",
}
TEAM = """Sparky (Pikachu) (F) @ Light Ball
Ability: Static
Level: 50
EVs: 252 Atk / 4 Spe
Jolly Nature
- Volt Tackle

Flabébé
- Hidden Power [Ice]
"""
ICE = {"ice": {"damageTaken": {"Ice": 2, "frz": 3}, "HPivs": {"atk": 30, "def": 30}}}


def creature(name="Big Cub", **fields):
    return {"name": name, "primaryType": "beast", "baseStats": STATS, "movepool": [JAB], **fields}


def game(**collections):
    return {"game": {"id": "mine", "mode": "battle"}, **collections}


def by_id(documents):
    return {document["id"]: document for document in documents}


def showdown_id(name):
    return re.sub("[^a-z0-9]", "", unicodedata.normalize("NFD", name).lower())


class BattleImportTest(ToolTest):
    def export(self):
        return self.tool("export").json()

    def ids(self, collection, preset=0):
        query = "SELECT id FROM documents WHERE collection = ? AND preset = ? ORDER BY id"
        return self.column(query, collection, preset)

    def assertSettled(self, *paths):
        """A second import changes no byte, and the export survives a round trip."""
        before = self.db.read_bytes()
        self.tool("import", *paths)
        self.assertTrue(self.db.read_bytes() == before)
        text = self.tool("export").out
        self.tool("--db", "copy.db", "import", self.write("export.json", text))
        self.assertEqual(self.tool("--db", "copy.db", "export").out, text)


class Native(BattleImportTest):
    def test_a_bare_creature_brings_its_moves_and_plays(self):
        self.load(creature(moves=["a"], types=["b"]))
        self.assertEqual(self.export()["creatures"][0]["movepool"], ["quick_jab"])
        self.assertEqual(self.rows("SELECT id, supported FROM card_stats"), [("big_cub", 1)])
        self.assertSettled("game.json")

    def test_a_bare_list_may_mix_moves_creatures_and_teams(self):
        self.load([JAB, creature(), {"name": "A Team", "members": ["Big Cub"]}])
        self.assertEqual(self.ids("moves"), ["quick_jab"])
        self.assertEqual(self.export()["teams"][0]["members"], ["big_cub"])

    def test_a_bare_move_makes_a_battle_game_unless_told_otherwise(self):
        self.load(JAB)
        self.assertEqual(self.ids("moves"), ["quick_jab"])
        self.load(JAB, "--mode", "catalogue", "--game", "list")
        self.assertEqual(self.ids("cards"), ["quick_jab"])

    def test_names_resolve_whichever_file_comes_first(self):
        self.write("a.json", game(cards=[creature(movepool=["Quick Jab", "Odd"])]))
        self.write("b.json", game(moves=[JAB, {**JAB, "id": "Odd"}]))
        self.tool("import", "a.json", "b.json")
        self.assertEqual(self.export()["creatures"][0]["movepool"], ["quick_jab", "Odd"])
        self.assertSettled("a.json", "b.json")

    def test_errors_keep_their_paths(self):
        team = {"id": "t", "members": [{"id": "Big Cub", "level": 0, "moves": [{"power": 1}]}]}
        bad = creature(movepool=[JAB, {**JAB, "name": "Wild", "accuracy": 101}])
        result = self.load(game(creatures=[bad], teams=[team]), code=1)
        self.assertMentions(
            result.text,
            "$.creatures[0].movepool[1].accuracy",
            "$.teams[0].members[0].moves[0].id",
            "$.teams[0].members[0].level",
        )

    def test_one_move_may_be_written_twice_but_not_differently(self):
        self.load([creature(), creature("Twin")])
        result = self.load([creature(), creature("Twin", movepool=[{**JAB, "pp": 5}])], code=1)
        self.assertMentions(result.text, "given twice")

    def test_other_modes_keep_the_battle_keys(self):
        self.load({"game": {"id": "d", "mode": "deck"}, "moves": [JAB], "teams": [1]})
        self.assertEqual((self.export()["moves"], self.export()["teams"]), ([JAB], [1]))


class Presets(BattleImportTest):
    def test_settings_are_filled_key_by_key(self):
        self.load({"game": {"id": "g", "mode": "battle", "settings": {"scales": {"weak": 7}}}})
        settings = self.export()["game"]["settings"]
        self.assertEqual((settings["preset"], settings["scales"]["weak"]), ("standard", 7))
        self.assertIn("strong", settings["scales"])
        self.assertSettled("game.json")

    def test_rows_are_not_counted_exported_or_pruned(self):
        result = self.load(game(creatures=[creature()]), "--prune")
        self.assertNotIn("status", result.out)
        self.assertEqual(list(self.export()), ["game", "creatures", "moves"])
        self.assertEqual(len(self.ids("types", preset=1)), 10)
        self.assertSettled("game.json", "--prune")

    def test_an_equal_document_becomes_own_and_pruning_brings_the_preset_back(self):
        status = json.loads((SOURCE / "data/presets/standard.json").read_bytes())["statuses"][0]
        self.load(game())
        self.load(game(statuses=[status]))
        self.assertEqual(self.ids("statuses"), [status["id"]])
        self.load(game(), "--prune")
        self.assertIn(status["id"], self.ids("statuses", preset=1))

    def test_a_chart_replaces_the_whole_of_the_presets(self):
        self.load(game())
        self.load(game(types=[{"name": "Paper"}]))
        self.assertEqual((self.ids("types"), self.ids("types", preset=1)), (["paper"], []))

    def test_another_preset_leaves_nothing_of_the_first(self):
        classic = {"game": {"id": "mine", "settings": {"preset": "classic"}}}
        self.load(game())
        self.load(classic)
        self.load(classic, "--db", "new.db", "--mode", "battle")
        self.assertEqual(self.export(), self.tool("--db", "new.db", "export").json())
        self.assertNotIn("attack", self.ids("stats", preset=1))

    def test_preset_files_are_skipped(self):
        result = self.tool("import", SOURCE / "data/presets", self.write("a.json", game()))
        self.assertMentions(result.text, "skipped: a preset")
        self.assertEqual(self.column("SELECT id FROM games"), ["mine"])


class ShowdownMoves(BattleImportTest):
    def translate(self, id="bump", **fields):
        self.load({id: {**PLAIN, **fields}})
        return by_id(self.export()["moves"])[id]

    def test_a_plain_move(self):
        move = self.translate()
        self.assertNotIn("unsupported", move)
        self.assertEqual((move["flags"], move["tags"]), (["contact", "protectable"], ["bullet"]))
        self.assertEqual(move["showdownFlags"], PLAIN["flags"])

    def test_a_secondary_of_several_parts_has_one_chance(self):
        effect = self.translate(secondary={"chance": 30, "status": "brn", "boosts": {"atk": -1}})
        effect = effect["effects"][1]
        self.assertEqual((effect["type"], effect["chance"], len(effect["effects"])), ("if", 30, 2))

    def test_whatever_is_not_translated_is_named(self):
        for fields, word in [
            ({"novel": True}, "novel"),
            ({"flags": {"futuremove": 1}}, "futuremove"),
            ({"target": "foeSide"}, "foeSide"),
            ({"recoil": [1, 3]}, "recoil"),
            ({"secondary": {"chance": 10}}, "secondary"),
            ({"volatileStatus": "dizzy"}, "dizzy"),
            ({"desc": PLAIN["desc"] + " Twice as good on Sundays."}, "Twice as good on Sundays."),
            ({"shortDesc": "Wins."}, "Wins."),
            ({"desc": None}, "desc"),
            ({"id": "struggle"}, "changed"),
        ]:
            with self.subTest(word):
                self.assertIn(word, self.translate(**fields)["unsupported"])


class TeamText(BattleImportTest):
    def test_a_team_takes_hidden_power_ivs_from_a_later_chart(self):
        paths = self.write("a.txt", TEAM.replace("\n", " \r\n")), self.write("b.json", ICE)
        self.tool("import", *paths)
        first, second = by_id(self.export()["teams"])["a"]["members"]
        self.assertEqual(
            first,
            {
                "id": "pikachu",
                "nickname": "Sparky",
                "gender": "F",
                "item": "lightball",
                "ability": "static",
                "level": 50,
                "evs": {"atk": 252, "spe": 4},
                "nature": "jolly",
                "moves": ["volttackle"],
            },
        )
        self.assertEqual((second["id"], second["ivs"]), ("flabebe", ICE["ice"]["HPivs"]))
        self.assertSettled(*paths)

    def test_slips_are_reported(self):
        result = self.load(TEAM.replace("252 Atk", "252 Luck"), name="a.txt")
        self.assertMentions(result.text, "line 4", "252 Luck", "typechart.json")
        self.assertMentions(self.load(TEAM + "\n- Surf", name="a.txt", code=1).text, "line 11")
        self.assertMentions(self.load(TEAM + "Level: x", name="a.txt", code=1).text, "level")

    def test_old_line_ends_are_read_and_a_nul_is_refused(self):
        self.load(TEAM.replace("\n", "\r"), name="a.txt")
        self.assertEqual(len(self.export()["teams"][0]["members"]), 2)
        self.assertMentions(self.load(TEAM + "\0" + TEAM, name="a.txt", code=1).text, "NUL")

    def test_notes_with_bullets_are_not_teams(self):
        self.write("in/a.txt", TEAM)
        self.write("in/README", "Teams\n- Rain\n- Sun\n")
        self.write("in/notes.txt", "Things to do:\n- buy some more cards for the team\n")
        self.tool("import", "in")
        self.assertEqual(self.ids("decks"), ["a"])


class RealData(BattleImportTest):
    @classmethod
    def setUpClass(cls):
        cls.paths = [shared(f"data/{p}") for p in ("showdown-teams", "showdown", "reference/teams")]
        cls.home = cls.class_folder()
        run(cls.home, "import", *cls.paths)
        cls.game = run(cls.home, "export").json()

    def reference(self, name):
        return json.loads(shared(f"data/reference/{name}.json").read_bytes())

    def test_it_is_settled(self):
        self.db.write_bytes((self.home / "cards.db").read_bytes())
        self.assertSettled(*self.paths)

    def test_species(self):
        species = by_id(self.game["creatures"])
        self.assertEqual(len(species), 1517)
        self.assertEqual(species["burmysandy"]["baseStats"], species["burmy"]["baseStats"])
        self.assertEqual((species["shedinja"]["maxHP"], species["bulbasaur"]["weight"]), (1, 69))

    def test_moves_with_code_are_supported_only_by_data(self):
        coverage = self.reference("showdown-move-coverage")
        preset = json.loads((SOURCE / "data/presets/classic.json").read_bytes())
        written = set(by_id(preset["showdown"]["moves"]))
        query = "SELECT id FROM documents WHERE collection = 'moves' AND supported"
        supported = {row[0] for row in select_rows(self.home / "cards.db", query)}
        self.assertEqual((set(coverage["core_ids"]) | written) - supported, set())
        self.assertEqual(supported & set(coverage["callbacks"]) - written, set())

    def test_teams_read_as_showdown_reads_them(self):
        teams = by_id(self.game["teams"])
        self.assertIn("pkmn-backup-multi-2", teams)
        for name, members in self.reference("showdown-teams-parsed").items():
            team = teams.get(name[:-4]) or teams[name[:-4] + "-1"]
            self.assertEqual(len(team["members"]), len(members))
            for ours, theirs in zip(team["members"], members):
                wanted = {"level": 100, **{k: v for k, v in theirs.items() if v != ""}}
                wanted["id"] = wanted.pop("species")
                if "name" in wanted:
                    wanted["nickname"] = wanted.pop("name")
                for key in {"id", "item", "ability", "nature"} & set(wanted):
                    wanted[key] = showdown_id(wanted[key])
                wanted["moves"] = [showdown_id(move) for move in wanted["moves"]]
                ours = dict(ours)
                for member in ours, wanted:
                    for key, usual in ("evs", 0), ("ivs", 31):
                        member[key] = {k: v for k, v in member.get(key, {}).items() if v != usual}
                self.assertEqual(ours, wanted, name)
