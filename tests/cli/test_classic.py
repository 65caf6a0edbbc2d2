"""The classic preset with Showdown's data, against Showdown's results and its small rules."""

import csv
import json
import math

from support import SOURCE, ToolTest, run, sample, select_rows, shared

PRESET = SOURCE / "data/presets/classic.json"
BATTLES = sample(40_000, 400_000)


def read(path):
    return json.loads(path.read_bytes())


def supported_moves(database):
    return {row[0] for row in select_rows(database, "SELECT id FROM move_stats WHERE supported")}


def creature(name, **more):
    """At level 50 its HP is its base + 75, and each other stat its base + 20."""
    return {"id": name, "level": 50, "moves": ["splash"], **more}


def side(active, *bench, **more):
    return {"active": active, "bench": list(bench), **more}


def turn(you="wait", opponent="wait", expect=None, **more):
    return {"you": you, "opponent": opponent, "expect": expect or {}, **more}


# Mew has 175 HP and 120 in every other stat. Snorlax has 235 HP, 85 Defense and 50 Speed.
MEW = creature("mew")
SNORLAX = creature("snorlax")


class ShowdownTest(ToolTest):
    """Showdown's files are imported once for the class."""

    @classmethod
    def setUpClass(cls):
        cls.home = cls.class_folder()
        run(cls.home, "import", shared("data/showdown"))


class ReferenceBattles(ShowdownTest):
    def test_all_reference_rows_agree(self):
        with shared("data/reference/classic-battles.tsv").open() as file:
            rows = list(csv.DictReader(file, delimiter="\t"))
        self.assertEqual(len(rows), 11)
        for row in rows:
            with self.subTest(matchup=row["matchup"]):
                self.assertAgree(self.simulate(row["matchup"]), row)

    def simulate(self, matchup):
        for player in ("p1", "p2"):
            team = shared(f"data/reference/teams/{matchup}-{player}.txt")
            run(self.home, "import", self.folder / self.write(f"{player}.txt", team.read_bytes()))
        options = ["-n", BATTLES, "--seed", 1, "--policy", "baseline", "--json"]
        return run(self.home, "simulate", "p1", "p2", *options).json()["matchups"][0]

    def assertAgree(self, ours, row):
        """Within 4 standard errors of the difference."""
        rate = float(row["p1_win_rate"])
        for key, theirs, our_variance, their_variance in (
            ("win_rate", rate, ours["win_rate"] * (1 - ours["win_rate"]), rate * (1 - rate)),
            ("turns_mean", row["turns_mean"], ours["turns_sd"] ** 2, float(row["turns_sd"]) ** 2),
        ):
            error = math.sqrt(our_variance / BATTLES + their_variance / int(row["battles"]))
            self.assertAlmostEqual(ours[key], float(theirs), delta=4 * error, msg=key)


class Coverage(ShowdownTest):
    def setUp(self):
        super().setUp()
        self.moves = read(shared("data/showdown/moves.json"))
        self.lists = read(shared("data/reference/showdown-move-coverage.json"))
        self.current = {key for key, move in self.moves.items() if not move.get("isNonstandard")}
        self.supported = supported_moves(self.home / "cards.db")
        self.supplied = {entry["id"] for entry in read(PRESET)["showdown"]["moves"]}

    def test_most_current_moves_are_supported(self):
        self.assertEqual(len(self.current), 685)
        self.assertGreaterEqual(len(self.supported & self.current), 450)

    def test_every_core_move_is_supported(self):
        self.assertEqual(set(self.lists["core_ids"]) - self.supported, set())

    def test_every_supplied_move_is_supported(self):
        self.assertEqual(self.supplied - self.supported, set())

    def test_no_move_with_callbacks_plays_as_a_plain_one(self):
        with_callbacks = self.current - set(self.lists["no_callback_ids"])
        self.assertEqual((with_callbacks & self.supported) - self.supplied, set())

    def test_a_changed_description_withdraws_a_move(self):
        changed = {"tackle", "facade"}
        for key in changed:
            self.moves[key]["desc"] += " Power doubles under a full moon."
        for path in shared("data/showdown").glob("*.json"):
            self.write(f"newer/{path.name}", path.read_bytes())
        self.write("newer/moves.json", self.moves)
        self.tool("import", "newer")
        self.assertEqual(self.supported - supported_moves(self.db), changed)


class SmallRules(ShowdownTest):
    """What could hide within the error of a win rate."""

    def play(self, you, opponent, *turns, **more):
        scenario = {"name": self.id(), "you": you, "opponent": opponent, "do": turns, **more}
        run(self.home, "test", self.folder / self.write("rule.json", {"scenarios": [scenario]}))

    def test_a_switch_goes_before_a_priority_move(self):
        expect = {"you.team.0.damage": 0, "you.active.id": "mew", "you.active.damage": 19}
        self.play(side(SNORLAX, MEW), side(MEW), turn("switch.1", "quickattack", expect))

    def test_leaving_clears_stages_and_confusion_but_keeps_sleep_and_pp(self):
        leaver = creature(
            "mew", statuses={"slp": 3, "confusion": 4}, stages={"atk": 2}, pp={"splash": 7}
        )
        expect = {
            "you.active.statuses": ["slp"],
            "you.active.status.slp": 3,
            "you.active.stage.atk": 0,
            "you.active.pp.splash": 7,
        }
        self.play(
            side(leaver, SNORLAX), side(SNORLAX), turn("switch.1"), turn("switch.0", expect=expect)
        )

    def test_bad_poison_grows_and_restarts_after_a_switch(self):
        self.play(
            side(creature("mew", statuses={"tox": 1}), SNORLAX),
            side(SNORLAX),
            turn(expect={"you.active.damage": 10}),
            turn(expect={"you.active.damage": 30}),
            turn("switch.1"),
            turn("switch.0", expect={"you.active.damage": 40}),
        )

    def test_a_replacement_takes_no_damage_as_the_turn_ends(self):
        self.play(
            side(creature("snorlax", hp=1), creature("mew", statuses={"psn": 1})),
            side(MEW),
            turn("wait", "tackle", {"you.active.id": "mew", "you.active.damage": 0}),
        )

    def test_the_user_of_recoil_wins_when_both_faint(self):
        for move in ("doubleedge", "out_of_pp"):
            with self.subTest(move=move):
                last = side(creature("mew", hp=1))
                self.play(last, last, turn(move, expect={"result": "win"}))

    def test_poison_comes_before_a_faster_burn(self):
        self.play(
            side(creature("mew", hp=1, statuses={"brn": 1})),
            side(creature("snorlax", hp=1, statuses={"psn": 1})),
            turn(expect={"result": "win"}),
        )

    def test_the_slower_wins_when_a_sandstorm_fells_both(self):
        self.play(
            side(creature("snorlax", hp=1)),
            side(creature("mew", hp=1)),
            turn(expect={"result": "win"}),
            field={"sandstorm": 5},
        )

    def test_a_sandstorm_hurts_four_times_and_is_not_extended(self):
        expect = {"you.active.damage": 40, "opponent.active.damage": 0, "field.status.sandstorm": 0}
        self.play(
            side(MEW),
            side(creature("golem")),
            *[turn("sandstorm")] * 2,
            *[turn()] * 2,
            turn(expect=expect),
        )

    def test_a_screen_halves_its_kind_of_hit_unless_that_is_critical(self):
        for screen, move, critical, damage in (
            ("reflect", "tackle", False, 9),
            ("reflect", "tackle", True, 28),
            ("lightscreen", "tackle", False, 19),
            ("lightscreen", "watergun", False, 9),
        ):
            with self.subTest(screen=screen, move=move, critical=critical):
                hit = turn(move, expect={"opponent.active.damage": damage}, critical=critical)
                self.play(side(MEW), side(MEW, statuses={screen: 5}), hit)

    def test_a_screen_lasts_five_turns(self):
        self.play(
            side(MEW),
            side(SNORLAX),
            *[turn("reflect")] * 3,
            turn(expect={"you.statuses": ["reflect"]}),
            turn(expect={"you.statuses": []}),
        )

    def test_sleep_spends_no_pp_and_its_last_count_is_a_move(self):
        self.play(
            side(creature("mew", statuses={"slp": 2})),
            side(SNORLAX),
            turn("splash", expect={"you.active.pp.splash": 64}),
            turn("splash", expect={"you.active.pp.splash": 63, "you.active.statuses": []}),
        )

    def test_confusion_ignores_a_burn_and_a_screen(self):
        self.play(
            side(creature("mew", statuses={"confusion": 3, "brn": 1}), statuses={"reflect": 5}),
            side(SNORLAX),
            turn("splash", expect={"you.active.damage": 19 + 10}),
            coins=["heads"],
        )

    def test_the_slower_of_two_protects_fails_and_a_second_needs_luck(self):
        self.play(
            side(MEW),
            side(SNORLAX),
            turn("protect", "protect"),
            turn("tackle", "protect", {"opponent.active.damage": 0}),
            turn("tackle", "protect", {"opponent.active.damage": 26}),
            coins=["tails"],
        )

    def test_a_fire_hit_thaws_without_burning(self):
        self.play(
            side(MEW),
            side(creature("snorlax", statuses={"frz": 1})),
            turn("ember", expect={"opponent.active.statuses": []}),
            coins=["heads"],
        )

    def test_grass_ignores_powder(self):
        expect = {"opponent.active.statuses": []}
        self.play(side(MEW), side(creature("tangela")), turn("spore", expect=expect))

    def test_struggle_hits_a_ghost_and_costs_a_quarter(self):
        expect = {"you.active.damage": 44, "opponent.active.damage": 35}
        self.play(side(MEW), side(creature("gengar")), turn("out_of_pp", expect=expect))
