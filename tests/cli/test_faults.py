"""Imports that are cut short, and seeded mutations of every kind of input."""

import copy
import json
import random
import resource
import signal
import subprocess
import time

from games import card, damage, document, pond, yard
from support import SOURCE, TOOL, ToolTest, environment, sample

ODD_VALUES = [
    *(0, 1, -1, 2, 9, 16, 17, 250, 251, 65536, 2**31 - 1, -(2**31), 2**31, 0.5, 1e300),
    *(None, True, False, "", "x", "+", "{", "{a}", "%s%n", "é" * 200, [], {}, [[]], [None]),
]


def places(value):
    """Every (container, key) in a JSON value."""
    if isinstance(value, (dict, list)):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


def mutate(rng, original):
    """Bytes. Most mutations keep a value's type, so that many get past the checks."""
    value = copy.deepcopy(original)
    for _ in range(rng.choice([1, 1, 2, 3])):
        spots = list(places(value))
        if not spots:
            break
        container, key = rng.choice(spots)
        roll = rng.random()
        if roll < 0.15:
            del container[key]
        elif roll < 0.3:
            container[key] = copy.deepcopy(rng.choice(ODD_VALUES))
        elif type(container[key]) is int:
            container[key] = rng.choice([odd for odd in ODD_VALUES if type(odd) is int])
        else:
            kind = type(container[key])
            alike = [c[k] for c, k in spots if k == key and isinstance(c[k], kind)]
            container[key] = copy.deepcopy(rng.choice(alike))
    data = bytearray(json.dumps(value).encode())
    if rng.random() < 0.1:
        at = rng.randrange(len(data))
        end = at + rng.choice([0, 1, 5, len(data)])
        data[at:end] = rng.randbytes(rng.randrange(3))
    return bytes(data)


class CutShort(ToolTest):
    """The import is larger than SQLite's cache, so it writes to the file before it commits."""

    CARDS = 3000

    def setUp(self):
        super().setUp()
        self.load(yard())
        self.before = self.db.read_bytes()
        self.exported = self.tool("export").out
        cards = [card(f"c{n}", damage(n), lore="z" * 4000) for n in range(self.CARDS)]
        self.write("big.json", document(cards=cards))

    def assertAsItWas(self):
        self.assertEqual(self.tool("export").out[:100_000], self.exported)
        self.assertEqual(self.column("PRAGMA integrity_check"), ["ok"])

    def start(self):
        (self.folder / "cards.db-journal").unlink(missing_ok=True)
        self.db.write_bytes(self.before)
        command = [TOOL, "import", "big.json", "--prune"]
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        return subprocess.Popen(command, cwd=self.folder, env=environment(), **quiet)

    def test_kill_9(self):
        rng = random.Random(1)
        journal = self.folder / "cards.db-journal"
        wanted, caught = sample(2, 20), 0
        for _ in range(20 * wanted):
            size = len(self.before) + rng.randrange(self.CARDS * 3000)
            with self.start() as process:
                while process.poll() is None and self.db.stat().st_size <= size:
                    time.sleep(0.0005)
                process.kill()
            # No journal means that the import won the race and committed.
            if process.returncode == -signal.SIGKILL and journal.exists():
                self.assertAsItWas()
                caught += 1
            if caught == wanted:
                break
        self.assertEqual(caught, wanted)
        self.tool("import", "big.json", "--prune")
        self.assertEqual(self.column("SELECT count(*) FROM card_stats"), [self.CARDS])

    def test_a_full_disk(self):
        rng = random.Random(1)
        start = len(self.before)
        sizes = [start + rng.randrange(self.CARDS * 4000) for _ in range(sample(2, 20))]
        for size in [0, 8192, start, *sizes]:

            def fill_disk(size=size):
                # Ignoring the signal makes the write fail, as it would on a full disk.
                signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
                resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))

            with self.subTest(size=size):
                result = self.tool("import", "big.json", "--prune", code=1, preexec_fn=fill_disk)
                self.assertRegex(result.err, "disk|full|too large")
                self.assertAsItWas()
                self.assertTrue(self.db.read_bytes() == self.before)


class Fuzz(ToolTest):
    """The tool may refuse a mutant, with a reason, but never crash or hang on one."""

    def mutants(self, original, count):
        for seed in range(count):
            yield seed, self.write("mutant.json", mutate(random.Random(seed), original))

    def attempt(self, *args, **options):
        result = self.tool(*args, code=None, **options)
        self.assertIn(result.code, (0, 1), result)
        self.assertTrue(result.text.strip(), result)
        return result.code == 0

    def check_documents(self, original, count):
        imported = 0
        for seed, mutant in self.mutants(original, count):
            with self.subTest(seed=seed):
                self.db.unlink(missing_ok=True)
                if self.attempt("import", mutant):
                    imported += 1
                    self.check_imported(random.Random(seed))
        self.assertTrue(0 < imported < count, f"{imported} of {count} imported")

    def check_imported(self, rng):
        exported = self.tool("export").out
        changes = self.json("import", "-", stdin=exported)["changes"]
        self.assertEqual(sum(change["added"] + change["changed"] for change in changes), 0)
        valid = self.attempt("validate", "--strict")
        decks = self.column("SELECT id FROM deck_stats ORDER BY id")
        foes = self.column("SELECT id FROM encounter_stats ORDER BY id")
        if decks and foes:
            sides = [rng.choice(decks), *foes]
            played = self.attempt("simulate", "-n", 3, "--seed", 1, "--threads", 1, "--", *sides)
            self.assertTrue(played or not valid, "a valid game was refused")

    def test_a_small_game(self):
        self.check_documents(yard(), sample(25, 300))

    def test_a_game_with_statuses_triggers_and_move_tables(self):
        spire = json.loads((SOURCE / "tests/games/spire.json").read_bytes())
        self.check_documents(spire, sample(20, 300))

    def test_trading_cards(self):
        self.check_documents(pond(), sample(15, 150))

    def test_scenarios(self):
        self.load(yard())
        scenario = {
            "name": "A little of everything",
            "seed": 1,
            "turn": 2,
            "you": {"hp": 9, "energy": 3, "hand": ["sift", "jab", "brace"], "draw": ["jab+"]},
            "enemies": [{"id": "post", "hp": 15, "block": 1, "move": "swing"}, "post"],
            "do": [
                {"play": "sift", "choose": ["brace"]},
                {"play": "jab", "target": "e1", "expect": {"you.hand": []}},
                {"draw": 1},
                {"addCard": "haymaker"},
                {"endTurn": True},
            ],
            "expect": {"e1.hp": 10, "you.hp": 1, "result": "ongoing"},
        }
        original = {"game": "yard", "scenarios": [scenario]}
        self.tool("test", self.write("scenarios.json", original))
        for seed, mutant in self.mutants(original, sample(50, 1500)):
            with self.subTest(seed=seed):
                self.attempt("test", mutant)

    def test_saves(self):
        self.load(yard())
        self.tool("play", "--seed", 1, "--record", "save.json", stdin="auto\n" * 7)
        log = self.tool("replay", "save.json").out
        original = json.loads((self.folder / "save.json").read_bytes())
        for seed, mutant in self.mutants(original, sample(40, 1000)):
            with self.subTest(seed=seed):
                if self.attempt("replay", mutant):
                    self.assertEqual(self.tool("replay", mutant).out, log)
