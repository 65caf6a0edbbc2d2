-- How many cards there are of each kind and type
WITH types AS MATERIALIZED (SELECT game, card_id, type FROM card_types WHERE role = 'type')
SELECT c.game, c.kind, t.type, count(*) AS cards
FROM card_stats AS c LEFT JOIN types AS t ON t.game = c.game AND t.card_id = c.id
WHERE :game IS NULL OR c.game = :game GROUP BY 1, 2, 3 ORDER BY 1, 2, 4 DESC, 3
