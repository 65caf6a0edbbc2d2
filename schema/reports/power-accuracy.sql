-- Power against accuracy: the moves of each accuracy, and the power to expect of them
SELECT game, accuracy, count(*) AS moves, round(avg(hit_power), 1) AS mean_power,
       round(avg(hit_power) * coalesce(accuracy, 100) / 100, 1) AS expected_power,
       max(hit_power) AS max_power, id AS strongest
FROM move_stats WHERE hit_power > 0 AND (:game IS NULL OR game = :game)
GROUP BY 1, 2 ORDER BY 1, accuracy IS NULL, 2
