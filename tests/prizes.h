/* Cards for rewards to offer. An id starts with the first letter of its rarity. */
#ifndef TESTS_PRIZES_H
#define TESTS_PRIZES_H

#define PRIZE(id, rarity)                                                                          \
    "{'id':'" id "','type':'skill','cost':1,'rarity':'" rarity "','effects':[]}"
#define TWO_PRIZES(letter, rarity) PRIZE(letter "a", rarity) "," PRIZE(letter "b", rarity)
#define PRIZES TWO_PRIZES("c", "common") "," TWO_PRIZES("u", "uncommon") "," TWO_PRIZES("r", "rare")

#endif
