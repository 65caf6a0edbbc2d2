"""Our data for the reference game, against two independent simulators."""

import csv
import json
import math
import random
import shutil
import subprocess

from support import PATIENCE, SOURCE, ToolTest, sample, shared

SPIRE = SOURCE / "tests/games/spire.json"
FIGHTS = sample(40_000, 1_000_000)


def spread(row, stem):
    if stem == "win_rate":
        return math.sqrt(float(row[stem]) * (1 - float(row[stem])))
    return float(row[f"{stem}_sd"])


class ReferenceFights(ToolTest):
    def setUp(self):
        super().setUp()
        self.tool("import", SPIRE)

    def simulate(self, deck, encounter, fights, seed):
        options = ["-n", fights, "--seed", seed, "--policy", "baseline"]
        return self.json("simulate", deck, encounter, *options)["matchups"][0]

    def assertAgree(self, ours, theirs):
        """Within 4 standard errors of the difference."""
        for stem in ("win_rate", "hp_lost", "turns"):
            key = stem if stem == "win_rate" else f"{stem}_mean"
            variance = sum(spread(row, stem) ** 2 / int(row["fights"]) for row in (ours, theirs))
            rounding = 0.5e-6 if stem == "win_rate" else 0.5e-4  # as their figures are printed
            delta = 4 * math.sqrt(variance) + rounding
            self.assertAlmostEqual(ours[key], float(theirs[key]), delta=delta, msg=key)

    def test_the_game_is_valid_and_wholly_supported(self):
        self.assertEqual(self.json("validate", "--strict")["findings"], [])
        self.assertEqual(self.column("SELECT DISTINCT supported FROM card_stats"), [1])

    def test_all_reference_rows_agree(self):
        with shared("data/reference/spire-fights.tsv").open() as file:
            rows = list(csv.DictReader(file, delimiter="\t"))
        self.assertEqual(len(rows), 21)
        for row in rows:
            with self.subTest(deck=row["deck"], encounter=row["encounter"]):
                self.assertAgree(self.simulate(row["deck"], row["encounter"], FIGHTS, 1), row)

    def test_random_decks_agree_with_the_yardstick(self):
        source = shared("yardstick/spire.c")
        if not shutil.which("cc"):
            self.skipTest("needs cc")
        yardstick = self.folder / "yardstick"
        subprocess.run(["cc", "-O1", "-o", yardstick, source, "-lm"], check=True, timeout=PATIENCE)
        game = json.loads(SPIRE.read_bytes())
        pool = [card["id"] for card in game["cards"]]
        pool += [card["id"] + "+" for card in game["cards"] if "upgrade" in card]
        encounters = [encounter["id"] for encounter in game["encounters"]]
        for seed in range(sample(len(encounters), 10 * len(encounters))):
            rng = random.Random(seed)
            cards = rng.choices(pool, k=rng.randint(8, 30))
            encounter = encounters[seed % len(encounters)]
            with self.subTest(deck=",".join(cards), encounter=encounter):
                self.load({"game": {"id": "spire"}, "decks": [{"id": "random", "cards": cards}]})
                command = [yardstick, ",".join(cards), encounter, str(FIGHTS), str(seed)]
                theirs = json.loads(subprocess.check_output(command, timeout=PATIENCE))
                self.assertAgree(self.simulate("random", encounter, FIGHTS, seed), theirs)
