"""Small games of our own, simple enough that their fights can be worked out on paper."""


def damage(amount, **more):
    return {"type": "damage", "amount": amount, **more}


def card(id, *effects, **fields):
    return {"id": id, "type": "attack", "cost": 1, "effects": list(effects), **fields}


def enemy(id, hp, hit):
    return {"id": id, "hp": hp, "moves": [{"id": "swing", "effects": [damage(hit)]}]}


def compare(left, relation, right):
    return {"type": "compare", "left": left, "is": relation, "right": right}


def document(id="yard", mode="deck", **collections):
    return {"game": {"id": id, "mode": mode}, **collections}


def yard():
    """Two Jabs deal 12 a turn, so the post falls on turn 2, having hit once for 4."""
    settings = {"hp": 30, "starterDeck": ["jab", "jab", "jab", "jab"], "route": ["gate", "lane"]}
    return {
        "game": {"id": "yard", "mode": "deck", "settings": settings},
        "cards": [
            card(
                "jab",
                damage(6),
                name="Jab",
                rarity="starter",
                upgrade={"effects": [damage(10)]},
                translations={"fr": {"name": "Direct"}},
            ),
            card(
                "brace", {"type": "block", "amount": 5}, name="Brace", type="skill", rarity="basic"
            ),
            card("haymaker", damage(14), name="Haymaker", cost=2, rarity="common"),
            card("sift", {"type": "discard", "pick": "chosen"}, name="Sift", type="skill", cost=0),
        ],
        "decks": [
            {"id": "jabs", "cards": ["jab", "jab"]},
            {"id": "heavy", "cards": ["haymaker", "haymaker"]},
            {"id": "sifting", "cards": ["sift", "jab", "brace"]},
            {
                "id": "mixed",
                "cards": [
                    {"id": "jab", "count": 4},
                    {"id": "brace", "count": 3},
                    "haymaker",
                    "sift",
                ],
            },
        ],
        "enemies": [enemy("post", 20, 4), enemy("ogre", [50, 70], 10)],
        "encounters": [
            {"id": "gate", "enemies": ["post"]},
            {"id": "lane", "enemies": ["post"]},
            {"id": "pair", "enemies": ["post", "post"]},
        ],
    }


def critter(id, name, **fields):
    """A trading card with no text to understand."""
    basic = {"supertype": "Pokémon", "subtypes": ["Basic"], "hp": "50"}
    return {"id": id, "name": name, **basic, **fields}


def pond():
    splash = {"name": "Splosh", "cost": ["Water", "Colorless"], "damage": "30+", "text": ""}
    return document(
        "pond",
        "tcg",
        cards=[
            critter(
                "p1-1",
                "Newtle",
                hp="60",
                types=["Water"],
                rarity="Common",
                attacks=[splash, {"name": "Guess", "cost": ["Free"], "damage": "?"}],
                abilities=[{"name": "Bask", "text": "Enjoy the sun.", "type": "Ability"}],
                weaknesses=[{"type": "Grass", "value": "×2"}],
                resistances=[{"type": "Fire", "value": "-30"}],
                retreatCost=["Colorless", "Colorless"],
                artist="Nobody",
            ),
            critter("p1-2", "Toadle", hp="100", types=["Water"], rarity="Rare"),
            {"id": "p1-3", "name": "Water Energy", "supertype": "Energy", "subtypes": ["Basic"]},
        ],
        decks=[{"id": "wet", "cards": [{"id": "p1-2", "count": 4}, {"id": "p1-3", "count": 56}]}],
    )
