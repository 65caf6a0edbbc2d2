-- Fixed damage for each cost, and the card that deals the most
WITH dealt AS (
    SELECT game, card_id, cost, power AS damage FROM card_moves
    WHERE power IS NOT NULL AND cost IS NOT NULL
    UNION ALL
    SELECT e.game, e.card_id, c.cost, sum(e.amount * coalesce(e.times, 1))
    FROM card_effects AS e JOIN card_stats AS c ON c.game = e.game AND c.id = e.card_id
    WHERE e.effect = 'damage' AND c.cost IS NOT NULL AND e.amount IS NOT NULL
      AND typeof(e.times) <> 'text' AND e.inside IS NULL AND e.condition IS NULL
      AND e.chance IS NULL AND coalesce(e.target, '') NOT IN ('self', 'player')
    GROUP BY 1, 2
)
SELECT game, cost, count(*) AS count, round(avg(damage), 1) AS mean_damage,
       round(avg(damage) / nullif(cost, 0), 1) AS per_cost, max(damage) AS max_damage,
       card_id AS strongest
FROM dealt WHERE :game IS NULL OR game = :game GROUP BY 1, 2 ORDER BY 1, 2
