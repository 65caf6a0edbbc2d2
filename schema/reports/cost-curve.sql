-- How many cards, or attacks, there are at each cost
WITH costs AS (
    SELECT game, 'cards' AS counted, cost FROM card_stats WHERE cost IS NOT NULL
    UNION ALL
    SELECT game, 'attacks', cost FROM card_moves WHERE cost IS NOT NULL
), counts AS (
    SELECT game, counted, cost, count(*) AS n FROM costs
    WHERE :game IS NULL OR game = :game GROUP BY 1, 2, 3
)
SELECT game, counted, cost, n AS count,
       round(100.0 * n / sum(n) OVER whole, 1) AS percent,
       substr('##############################', 1, max(1, 30 * n / max(n) OVER whole)) AS bar
FROM counts WINDOW whole AS (PARTITION BY game, counted) ORDER BY 1, 2, 3
