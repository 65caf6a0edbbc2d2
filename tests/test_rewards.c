#include "harness.h"
#include "prizes.h"
#include "support.h"

#include <math.h>

enum { ROLLS = 100000 };

static const char *rolled(int count, const char *label, const char *kind) {
    carddb_cards *cards;
    OK(carddb_run_roll_cards(run, count, label, kind, &cards, &error));
    return ids_of(cards);
}

static const struct {
    const char *kind, *settings;
    double shares[3];
} WEIGHTS[] = {
    {"fight", NULL, {0.60, 0.37, 0.03}},
    {"elite", NULL, {0.50, 0.40, 0.10}},
    {"boss", NULL, {0, 0, 1}},
    {"shop", NULL, {0.50, 0.37, 0.13}},
    {"fight", "'rarity':{'fight':{'common':1,'rare':3}}", {0.25, 0, 0.75}},
    {"elite", "'rarity':{'fight':{'common':1,'rare':3}}", {0.50, 0.40, 0.10}},
};

START_TEST(rarities_match_their_weights) {
    NEW_RUN(.cards = PRIZES, .settings = WEIGHTS[_i].settings);
    int counts[3] = {0};
    for (int i = 0; i < ROLLS; i++) {
        /* A run keeps its history, which a new seed now and then clears. */
        if (i % 1000 == 0)
            OK(carddb_run_reset(run, (uint64_t)i, &error));
        char letter = *rolled(1, NULL, WEIGHTS[_i].kind);
        counts[letter == 'c' ? 0 : letter == 'u' ? 1 : 2]++;
    }
    for (int i = 0; i < 3; i++) {
        double share = WEIGHTS[_i].shares[i];
        ck_assert_double_eq_tol(counts[i], ROLLS * share,
                                4 * sqrt(ROLLS * share * (1 - share)) + 0.5);
    }
}

START_TEST(reward_offers_three_cards_by_default) {
    NEW_RUN(.cards = PRIZES);
    ck_assert_str_eq(reward(), "");
    OK(carddb_run_offer_reward(run, "fight", &error));
    ck_assert_uint_eq(strlen(reward()), strlen("ca cb ua"));
}

START_TEST(reward_never_offers_a_card_twice_or_one_without_a_rarity) {
    NEW_RUN(.cards = PRIZES "," PRIZE("starter", "starter"), .settings = "'rewardChoices':8");
    for (int i = 0; i < 200; i++) {
        OK(carddb_run_offer_reward(run, "fight", &error));
        ck_assert_str_eq(reward(), "ca cb ra rb ua ub");
        OK(carddb_run_skip_reward(run, &error));
    }
    ck_assert_int_eq(carddb_run_about(run)->rewards_skipped, 200);
    ck_assert_str_eq(pile("deck"), "");
}

START_TEST(rarity_with_no_cards_left_gives_way_to_the_nearest) {
    NEW_RUN(.cards = PRIZE("c", "common") "," PRIZE("u", "uncommon") "," PRIZE("r", "rare"),
            .settings = "'rarity':{'shop':{'common':1}}");
    for (int i = 0; i < 50; i++) {
        ck_assert_str_eq(rolled(3, NULL, "boss"), "r u c");
        ck_assert_str_eq(rolled(3, NULL, "shop"), "c u r");
    }
}

START_TEST(taking_a_reward_adds_that_card_and_ends_the_offer) {
    NEW_RUN(.cards = PRIZES);
    GIVES(CARDDB_REFUSED, carddb_run_take_reward(run, 0, &error));
    GIVES(CARDDB_REFUSED, carddb_run_skip_reward(run, &error));
    OK(carddb_run_offer_reward(run, "shop", &error));
    carddb_cards *offer;
    OK(carddb_run_reward(run, &offer, &error));
    GIVES(CARDDB_REFUSED, carddb_run_take_reward(run, 3, &error));
    OK(carddb_run_take_reward(run, 1, &error));
    ck_assert_str_eq(pile("deck"), carddb_cards_get(offer, 1)->id);
    ck_assert_str_eq(reward(), "");
    ck_assert_int_eq(carddb_run_about(run)->rewards_taken, 1);
    carddb_cards_free(offer);
}

START_TEST(reward_is_of_the_last_encounters_kind_by_default) {
    NEW_RUN(.deck = "jab*3", .cards = PRIZES, .settings = "'rewardChoices':2",
            .encounters = "{'id':'lair','enemies':['biter'],'reward':'boss'}");
    start("lair");
    win_fight();
    OK(carddb_run_offer_reward(run, NULL, &error));
    ck_assert_str_eq(reward(), "ra rb");
}

START_TEST(label_always_rolls_the_same_cards_and_changes_nothing) {
    NEW_RUN(.cards = PRIZES);
    uint64_t before = fingerprint(fight);
    char first[32];
    (void)snprintf(first, sizeof first, "%s", rolled(6, "stall", "shop"));
    ck_assert_uint_eq(fingerprint(fight), before);
    rolled(3, NULL, "shop");
    ck_assert_str_eq(rolled(6, "stall", "shop"), first);
    ck_assert_str_ne(rolled(6, "chest", "shop"), first);
    ck_assert_str_eq(reward(), "");
}

Suite *rewards_suite(void) {
    Suite *suite = SUITE("rewards", reward_offers_three_cards_by_default,
                         reward_never_offers_a_card_twice_or_one_without_a_rarity,
                         rarity_with_no_cards_left_gives_way_to_the_nearest,
                         taking_a_reward_adds_that_card_and_ends_the_offer,
                         reward_is_of_the_last_encounters_kind_by_default,
                         label_always_rolls_the_same_cards_and_changes_nothing);
    add_loop(suite, "weights", rarities_match_their_weights, COUNT(WEIGHTS));
    return suite;
}
