-- The type chart as a grid: what each row's type deals to each column's
WITH chart AS MATERIALIZED (SELECT * FROM type_matchups WHERE :game IS NULL OR game = :game),
widths AS (
    SELECT game, iif(count(DISTINCT substr(defender, 1, 3)) = count(DISTINCT defender), 3, 4) AS width
    FROM chart GROUP BY 1
), cells AS (
    SELECT DISTINCT game, NULL AS attacker, defender, substr(defender, 1, width) AS cell
    FROM chart JOIN widths USING (game)
    UNION ALL
    SELECT game, attacker, defender,
           CASE multiplier WHEN 1 THEN '.' WHEN 0.5 THEN '1/2' WHEN 0.25 THEN '1/4'
                           ELSE printf('%g', multiplier) END
    FROM chart
)
SELECT DISTINCT game, attacker,
       rtrim(group_concat(printf('%!-*s', width, cell), ' ') OVER (
           PARTITION BY game, attacker ORDER BY defender COLLATE NOCASE
           ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING)) AS against
FROM cells JOIN widths USING (game) ORDER BY game, attacker COLLATE NOCASE
