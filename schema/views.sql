-- The public face of the database. Every migration ends by running this file.
-- No view calls a JSON or application function, so all work in any sqlite3 shell.

DROP VIEW IF EXISTS game_stats;
CREATE VIEW game_stats AS
SELECT g.id AS game, g.mode,
       (SELECT h.name FROM documents AS d JOIN headers AS h USING (document)
        WHERE d.game = g.game AND d.collection = 'game') AS name,
       (SELECT count(*) FROM documents WHERE game = g.game AND collection = 'cards') AS cards,
       (SELECT count(*) FROM documents WHERE game = g.game AND collection = 'decks') AS decks
FROM games AS g;

-- Private: what the card views start from.
DROP VIEW IF EXISTS _cards;
CREATE VIEW _cards AS
SELECT d.document, g.id AS game, d.id AS card_id, d.supported
FROM games AS g JOIN documents AS d ON d.game = g.game AND d.collection = 'cards';

DROP VIEW IF EXISTS card_stats;
CREATE VIEW card_stats AS
SELECT d.game, d.card_id AS id, coalesce(c.name, f.name, d.card_id) AS name,
       coalesce(c.kind, f.kind) AS kind, f.set_id, coalesce(c.rarity, f.rarity) AS rarity,
       CAST(coalesce(c.hp, f.hp) AS INTEGER) AS hp,
       CAST(coalesce(nullif(c.cost, 'x'), f.cost) AS INTEGER) AS cost, f.prizes, d.supported
FROM _cards AS d JOIN cards AS c USING (document) LEFT JOIN card_facts AS f USING (document);

DROP VIEW IF EXISTS card_types;
CREATE VIEW card_types AS
SELECT d.game, d.card_id, CAST(i.value AS TEXT) AS type, 'type' AS role,
       CAST(NULL AS TEXT) AS value
FROM _cards AS d JOIN items AS i USING (document)
WHERE i.part = 0 AND i.slot = 'types' AND i.value IS NOT NULL
UNION ALL
SELECT d.game, d.card_id, f.energy_type, 'type', NULL
FROM _cards AS d JOIN card_facts AS f USING (document) WHERE f.energy_type IS NOT NULL
UNION ALL
SELECT d.game, d.card_id, m.type, iif(m.slot = 'weaknesses', 'weakness', 'resistance'), m.value
FROM _cards AS d JOIN type_modifiers AS m USING (document);

DROP VIEW IF EXISTS card_attributes;
CREATE VIEW card_attributes AS
SELECT d.game, d.card_id,
       CASE i.slot WHEN 'keywords' THEN 'keyword' WHEN 'subtypes' THEN 'subtype'
                   WHEN 'rules' THEN 'rule_text' ELSE 'vars.' || i.key END AS name, i.value
FROM _cards AS d JOIN items AS i USING (document)
WHERE i.part = 0 AND i.slot IN ('keywords', 'subtypes', 'rules', 'vars') AND i.value IS NOT NULL
UNION ALL
SELECT d.game, d.card_id, 'stage', i.value
FROM _cards AS d JOIN cards AS c USING (document) JOIN items AS i USING (document)
WHERE c.kind = 'Pokémon' AND i.part = 0 AND i.slot = 'subtypes'
  AND i.value IN ('Basic', 'Stage 1', 'Stage 2', 'Baby', 'Restored', 'Level-Up', 'BREAK', 'LEGEND',
                  'V-UNION', 'VMAX', 'VSTAR')
UNION ALL
SELECT d.game, d.card_id, 'retreat_cost',
       (SELECT count(*) FROM items
        WHERE document = d.document AND part = 0 AND slot = 'retreatCost' AND value <> 'Free')
FROM _cards AS d JOIN cards AS c USING (document) WHERE c.kind = 'Pokémon'
UNION ALL
SELECT d.game, d.card_id, 'evolves_from', c.evolves_from
FROM _cards AS d JOIN cards AS c USING (document) WHERE c.evolves_from IS NOT NULL
UNION ALL
SELECT d.game, d.card_id, 'target', c.target
FROM _cards AS d JOIN cards AS c USING (document) WHERE c.target IS NOT NULL
UNION ALL
SELECT d.game, d.card_id, 'description', c.description
FROM _cards AS d JOIN cards AS c USING (document) WHERE c.description IS NOT NULL;

DROP VIEW IF EXISTS card_abilities;
CREATE VIEW card_abilities AS
SELECT d.game, d.card_id, a.name, a.text, a.kind
FROM _cards AS d JOIN abilities AS a USING (document);

DROP VIEW IF EXISTS card_fields;
CREATE VIEW card_fields AS
SELECT d.game, d.card_id, coalesce(f.within || '.', '') || f.name AS field,
       iif(f.form = 'digits', CAST(f.value AS NUMERIC), f.value) AS value
FROM _cards AS d JOIN fields AS f USING (document);

DROP VIEW IF EXISTS card_moves;
CREATE VIEW card_moves AS
SELECT d.game, d.card_id, a.name,
       CAST((SELECT count(*) FROM items
             WHERE document = a.document AND part = a.part AND slot = 'cost' AND value <> 'Free')
            AS INTEGER) AS cost,
       CAST(iif(a.damage GLOB '*[0-9]*', ltrim(a.damage, '+×xX*?＋'), NULL) AS INTEGER) AS power,
       a.damage, a.text
FROM _cards AS d JOIN attacks AS a USING (document);

-- Private: each node's arguments, with a card's variables filled in.
DROP VIEW IF EXISTS _arguments;
CREATE VIEW _arguments AS
SELECT a.document, a.part, a.name,
       coalesce((SELECT v.value FROM items AS v
                 WHERE v.document = a.document AND v.part = 0 AND v.slot = 'vars'
                   AND '{' || v.key || '}' = a.value), a.value) AS value
FROM node_arguments AS a;

-- Private: the nodes of each card, its upgrade's aside, with what guards them.
-- `reach` is the share of times that play gets as far as the node, and `odds` that of passing it.
DROP VIEW IF EXISTS _card_nodes;
CREATE VIEW _card_nodes AS
WITH RECURSIVE
own AS MATERIALIZED (
    SELECT n.*, rtrim(c.text, '.') AS test,
           (SELECT value FROM node_arguments
            WHERE document = n.document AND part = n.part AND name = 'on') AS event,
           coalesce((SELECT min(value, 100) / 100.0 FROM _arguments
                     WHERE document = n.document AND part = n.part AND name = 'chance'
                       AND typeof(value) = 'integer'), 1)
           * coalesce((SELECT min(value, 100) / 100.0 FROM _arguments
                       WHERE document = c.document AND part = c.part AND name = 'amount'
                         AND c.op = 'chance' AND typeof(value) = 'integer'), 1) AS odds
    FROM nodes AS n LEFT JOIN nodes AS c
         ON c.document = n.document AND c.parent = n.part AND c.slot = 'condition'
),
walk (document, part, kind, op, text, event, owner, reach, odds, outer_test, test) AS (
    SELECT n.document, n.part, n.kind, n.op, n.text, n.event, n.slot, 1.0, n.odds, NULL, n.test
    FROM own AS n WHERE n.parent = 0
    UNION ALL
    SELECT n.document, n.part, n.kind, n.op, n.text, w.event,
           iif(w.kind IN ('effect', 'record'), w.op, w.owner),
           w.reach * iif(n.slot = 'else', iif(w.odds < 1, 1 - w.odds, 1), w.odds), n.odds,
           coalesce(coalesce(w.outer_test || '; ', '')
                    || iif(n.slot = 'else', 'Not: ', '') || w.test, w.outer_test),
           n.test
    FROM walk AS w JOIN own AS n ON n.document = w.document AND n.parent = w.part
)
SELECT d.game, d.card_id, w.* FROM walk AS w JOIN _cards AS d USING (document);

DROP VIEW IF EXISTS card_effects;
CREATE VIEW card_effects AS
SELECT n.game, n.card_id, n.op AS effect,
       CAST(CASE WHEN typeof(a.value) = 'integer' THEN a.value
                 WHEN a.value IS NULL AND NOT EXISTS (
                      SELECT 1 FROM nodes
                      WHERE document = n.document AND parent = n.part AND slot = 'amount')
                 THEN (SELECT default_amount FROM operations WHERE kind = 'effect' AND name = n.op)
            END AS INTEGER) AS amount,
       (SELECT value FROM node_arguments
        WHERE document = n.document AND part = n.part AND name = 'status') AS status,
       CAST(iif(n.reach * n.odds < 1, round(100 * n.reach * n.odds, 6) || '', NULL) AS NUMERIC)
           AS chance,
       (SELECT value FROM _arguments
        WHERE document = n.document AND part = n.part AND name = 'times') AS times,
       (SELECT value FROM node_arguments
        WHERE document = n.document AND part = n.part AND name = 'target') AS target,
       n.event, coalesce(n.outer_test || '; ' || n.test, n.outer_test, n.test) AS condition,
       iif(n.owner = 'effects', NULL, n.owner) AS inside, n.text
FROM _card_nodes AS n
LEFT JOIN _arguments AS a ON a.document = n.document AND a.part = n.part AND a.name = 'amount'
WHERE n.kind = 'effect';

DROP VIEW IF EXISTS card_conditions;
CREATE VIEW card_conditions AS
SELECT game, card_id, op AS condition, owner AS guards, event, text
FROM _card_nodes WHERE kind = 'condition'
UNION ALL
SELECT n.game, n.card_id, 'chance', n.op, n.event, 'A ' || a.value || '% chance comes up.'
FROM _card_nodes AS n JOIN _arguments AS a USING (document, part) WHERE a.name = 'chance';

DROP VIEW IF EXISTS card_rules;
CREATE VIEW card_rules AS
SELECT d.game, d.card_id, CAST(hook.value AS TEXT) AS rule_type,
       substr(hook.value, 1, instr(hook.value || '.', '.') - 1) AS category,
       CAST(coalesce(priority.value, 3) AS INTEGER) AS priority, n.text
FROM _cards AS d JOIN nodes AS n USING (document)
JOIN node_arguments AS hook
     ON hook.document = n.document AND hook.part = n.part AND hook.name = 'on'
LEFT JOIN node_arguments AS priority
     ON priority.document = n.document AND priority.part = n.part AND priority.name = 'priority'
WHERE n.parent = 0 AND n.slot = 'rules';

DROP VIEW IF EXISTS deck_stats;
CREATE VIEW deck_stats AS
SELECT g.id AS game, d.id, coalesce(k.name, d.id) AS name,
       CAST((SELECT total(coalesce(copies, 1)) FROM deck_entries WHERE document = d.document)
            AS INTEGER) AS cards,
       d.supported
FROM games AS g JOIN documents AS d USING (game) JOIN decks AS k USING (document);

DROP VIEW IF EXISTS deck_cards;
CREATE VIEW deck_cards AS
SELECT game, deck_id, substr(card_id, 1, length(card_id) - plus) AS card_id,
       CAST(sum(copies) AS INTEGER) AS copies, CAST(sum(copies * plus) AS INTEGER) AS upgraded
FROM (SELECT g.id AS game, d.id AS deck_id, e.card_id, coalesce(e.copies, 1) AS copies,
             g.mode = 'deck' AND e.card_id GLOB '?*+' AS plus
      FROM games AS g JOIN documents AS d USING (game) JOIN deck_entries AS e USING (document))
GROUP BY 1, 2, 3;

DROP VIEW IF EXISTS set_stats;
CREATE VIEW set_stats AS
SELECT g.id AS game, d.id, s.name, s.series, s.code, s.released
FROM games AS g JOIN documents AS d USING (game) JOIN sets AS s USING (document);

DROP VIEW IF EXISTS enemy_stats;
CREATE VIEW enemy_stats AS
SELECT g.id AS game, d.id, coalesce(e.name, d.id) AS name,
       (SELECT min(value) FROM items WHERE document = d.document AND part = 0 AND slot = 'hp')
           AS min_hp,
       (SELECT max(value) FROM items WHERE document = d.document AND part = 0 AND slot = 'hp')
           AS max_hp,
       d.supported
FROM games AS g JOIN documents AS d USING (game) JOIN enemies AS e USING (document);

DROP VIEW IF EXISTS encounter_stats;
CREATE VIEW encounter_stats AS
SELECT g.id AS game, d.id, coalesce(e.name, d.id) AS name,
       (SELECT count(*) FROM encounter_entries WHERE document = d.document) AS enemies,
       coalesce(e.reward, 'fight') AS reward, d.supported
FROM games AS g JOIN documents AS d USING (game) JOIN encounters AS e USING (document);

DROP VIEW IF EXISTS vocabulary;
CREATE VIEW vocabulary AS SELECT kind, name, meaning FROM operations;
