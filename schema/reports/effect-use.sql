-- How many cards use each effect, and in what amounts
SELECT game, effect, status, count(DISTINCT card_id) AS cards, min(amount) AS min_amount,
       round(avg(amount), 1) AS mean_amount, max(amount) AS max_amount
FROM card_effects WHERE :game IS NULL OR game = :game GROUP BY 1, 2, 3 ORDER BY 1, 4 DESC, 2, 3
