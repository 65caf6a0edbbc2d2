-- HP and printed damage in each set, oldest first, to show power creep
WITH damage AS (
    SELECT game, card_id, power FROM card_moves WHERE power IS NOT NULL
    UNION ALL
    SELECT game, card_id, amount FROM card_effects
    WHERE effect = 'damage' AND amount IS NOT NULL AND move_id IS NULL
), by_set AS MATERIALIZED (
    SELECT c.game, c.set_id, round(avg(power), 1) AS mean_damage, max(power) AS max_damage
    FROM damage AS d JOIN card_stats AS c ON c.game = d.game AND c.id = d.card_id GROUP BY 1, 2
), cards AS MATERIALIZED (
    SELECT game, set_id, count(*) AS cards, round(avg(hp), 1) AS mean_hp, max(hp) AS max_hp
    FROM card_stats WHERE :game IS NULL OR game = :game GROUP BY 1, 2
)
SELECT c.game, c.set_id, s.name, s.released, cards, mean_hp, max_hp, mean_damage, max_damage
FROM cards AS c
LEFT JOIN by_set AS d ON d.game = c.game AND d.set_id IS c.set_id
LEFT JOIN set_stats AS s ON s.game = c.game AND s.id = c.set_id
ORDER BY c.game, s.released, c.set_id
