-- The type chart as a grid: what each row's type deals to each column's
WITH chart AS MATERIALIZED (SELECT * FROM type_matchups WHERE :game IS NULL OR game = :game),
cells AS (
    SELECT DISTINCT game, NULL AS attacker, defender, substr(defender, 1, 3) AS cell FROM chart
    UNION ALL
    SELECT game, attacker, defender,
           CASE multiplier WHEN 1 THEN '.' WHEN 0.5 THEN '1/2' WHEN 0.25 THEN '1/4'
                           ELSE printf('%g', multiplier) END
    FROM chart
)
SELECT DISTINCT game, attacker,
       rtrim(group_concat(printf('%!-3s', cell), ' ') OVER (
           PARTITION BY game, attacker ORDER BY defender COLLATE NOCASE
           ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING)) AS against
FROM cells ORDER BY game, attacker COLLATE NOCASE
