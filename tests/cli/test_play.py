"""play, from a pipe and on a terminal."""

import re

from games import yard
from support import ToolTest

COLOUR = re.compile(r"\x1b\[[0-9;]*m")
PROMPT = re.compile(r"^> .*\n", re.M)
WIN_THE_GATE = ["jab", "jab", "jab", "end", "jab"]


class Play(ToolTest):
    def setUp(self):
        super().setUp()
        self.load(yard())

    def play(self, args, *lines):
        args = args.split()
        seed = [] if "--load" in args else ["--seed", 1]
        return self.tool("play", *args, *seed, stdin="".join(f"{line}\n" for line in lines))

    def answers(self, args, *lines):
        """The first screen, then what follows each line typed."""
        return PROMPT.split(self.play(args, *lines).out)

    def summary(self, args, *lines):
        return self.play(f"{args} --json", *lines).json()

    def test_the_screen_has_hand_piles_energy_and_intents(self):
        screen = self.answers("jabs gate")[0]
        self.assertMentions(screen, "20/20 HP", "30/30 HP", "3 energy", "attack 4", "discard 0")
        self.assertEqual(screen.count("Deal 6 damage."), 2)

    def test_statuses_show_and_change_the_numbers_on_cards(self):
        keen = {"id": "keen", "name": "Keen", "rules": [{"on": "attack.deal", "add": 2}]}
        deck = {"id": "d", "cards": ["jab"], "statuses": {"keen": 1}}
        self.load({"game": {"id": "yard"}, "statuses": [keen], "decks": [deck]})
        screen, details = self.answers("d gate", "status")[:2]
        self.assertMentions(screen, "Keen", "Deal 8 damage.")
        self.assertIn("Keen", details)

    def test_a_fight_to_its_end(self):
        result = self.summary("jabs gate", "1", "JAB", "end", "1 e1", "jab e1")
        self.assertEqual((result["result"], result["turns"], result["hp_lost"]), ("win", 2, 4))

    def test_a_fight_can_be_lost(self):
        self.assertIn("The fight is lost", self.play("jabs ogre", "end", "end", "end").out)

    def test_the_end_of_input_and_quit_end_cleanly(self):
        for typed in ("", "1", "1\r\n", "quit\nend\n"):
            with self.subTest(typed):
                result = self.tool("play", "jabs", "gate", stdin=typed)
                self.assertIn("unfinished", result.out)
                self.assertNotIn("Turn 2", result.out)
                self.assertNotIn("Refused", result.out)

    def test_a_refusal_gives_its_reason_and_changes_nothing(self):
        for args, before, line, reason in (
            ("heavy gate", ["1"], "1", "energy"),
            ("jabs pair", [], "1", "target|enemy"),
            ("jabs gate", [], "1 e7", "target|enemy"),
            ("jabs gate", [], "9", "hand"),
            ("jabs gate", [], "undo", "nothing to undo"),
            ("jabs gate", [], "skip", "reward"),
        ):
            with self.subTest(line, reason=reason):
                first, answer, second = self.answers(args, *before, "look", line, "look")[-4:-1]
                self.assertRegex(answer, f"Refused.*({reason})")
                self.assertEqual(first, second)

    def test_help_and_suggestions(self):
        helped, suggested = self.answers("jabs gate", "help", "udno")[1:3]
        self.assertMentions(helped, "end", "undo", "save", "discard", "quit")
        self.assertIn('did you mean "undo"', suggested)

    def test_nonsense_is_only_refused(self):
        typed = b"\xff\xfe\n" + b"9" * 100_000 + b"\n-1\n1 e" + b"9" * 50 + b"\n%s%n\npreview\n"
        result = self.tool("play", "jabs", "gate", "--json", stdin=typed).json()
        self.assertEqual(result["cards_played"], 0)

    def test_a_target_is_named_among_several(self):
        self.assertRegex(self.answers("jabs pair", "1 e2")[1], r"e1 .*20/20.*\n.*e2 .*14/20")

    def test_the_pile_viewer(self):
        discard, draw = self.answers("jabs gate", "1", "discard", "draw")[2:4]
        self.assertMentions(discard, "1 card", "Jab")
        self.assertIn("0 cards", draw)

    def test_a_preview_changes_nothing(self):
        before, preview, after = self.answers("jabs gate", "look", "preview 1", "look")[1:4]
        self.assertIn("6 HP", preview)
        self.assertEqual(before, after)

    def test_undo_takes_back_moves_and_their_luck(self):
        answers = self.answers("mixed ogre", "look", "end", "undo", "look", "end")
        self.assertEqual(answers[1], answers[4])
        self.assertEqual(answers[2], answers[5])

    def test_a_choice(self):
        answers = self.answers("sifting gate", "sift", "end", "brace", "discard")
        self.assertMentions(answers[1], "Pick 1", "Jab", "Brace")
        self.assertIn("Refused", answers[2])
        self.assertMentions(answers[4], "2 cards", "Brace", "Sift")

    def test_a_save_goes_on_identically(self):
        for args, before, after in (
            ("mixed ogre", ["auto", "end"], ["auto"] * 8),
            ("sifting gate", ["sift"], ["brace", "jab", "end"]),
            ("", WIN_THE_GATE, ["1", "auto", "auto", "end"]),
            ("mixed ogre", ["auto", "end", "undo"], ["auto"] * 8),
        ):
            with self.subTest(args, before=before):
                straight = self.answers(args, *before, "save my save.json", "look", *after)
                typed = "\n".join(["look", *after, ""])
                loaded = self.tool("play", "--load", "my save.json", stdin=typed).out
                resumed = PROMPT.split(loaded)[1:]
                skipped = len(before) + 2
                self.assertEqual(resumed, straight[skipped:])

    def test_a_save_that_fails_does_not_end_the_game(self):
        result = self.play("jabs gate", "save nowhere/save.json", "1")
        self.assertMentions(result.text, "nowhere/save.json", "You play Jab")
        self.assertNotIn("Saved", result.out)

    def test_a_run_keeps_its_hp_and_the_reward_taken(self):
        answers = self.answers("", *WIN_THE_GATE, "haymaker", "deck", "haymaker", "jab")
        self.assertMentions(answers[5], "Reward", "Haymaker")
        self.assertMentions(answers[6], "Fight 2 of 2", "26/30 HP")
        self.assertMentions(answers[7], "5 cards", "Haymaker")
        self.assertMentions(answers[9], "The run is won", "2 of 2")

    def test_a_reward_can_be_skipped_or_taken_back(self):
        deck = self.answers("", *WIN_THE_GATE, "1", "undo", "skip", "deck")[-2]
        self.assertIn("4 cards", deck)
        self.assertNotIn("Haymaker", deck)

    def test_a_run_through_named_encounters_ends_at_a_loss(self):
        out = self.play("jabs ogre gate", "end", "end", "end").out
        self.assertMentions(out, "The run is lost", "0 of 2")

    def test_a_played_game_replays(self):
        for args in ("jabs gate", "starterDeck gate lane"):
            played = self.summary(f"{args} --record played.json", *["auto"] * 30)
            replayed = self.json("replay", "played.json")
            self.assertEqual(played["result"], "win")
            self.assertEqual({key: replayed[key] for key in played}, played)

    def test_another_language(self):
        self.assertIn("Direct", self.answers("jabs gate --lang fr")[0])

    def test_colour_only_on_a_terminal_and_not_under_no_color(self):
        args = ["play", "jabs", "gate", "--seed", 1]
        coloured = self.terminal(*args, stdin="1\n").out
        plain = self.terminal(*args, stdin="1\n", env={"NO_COLOR": "1"}).out
        self.assertRegex(coloured, COLOUR)
        self.assertEqual(COLOUR.sub("", coloured), plain)
        self.assertNotIn("\x1b", self.tool(*args, stdin="1\n").text)
