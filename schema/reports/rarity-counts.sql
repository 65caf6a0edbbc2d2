-- How many cards there are of each rarity
SELECT game, rarity, count(*) AS cards,
       round(100.0 * count(*) / sum(count(*)) OVER (PARTITION BY game), 1) AS percent
FROM card_stats WHERE :game IS NULL OR game = :game GROUP BY 1, 2 ORDER BY 1, 3 DESC, 2
