-- Each type's offence and defence: mean multipliers, and counts of match-ups
WITH chart AS MATERIALIZED (SELECT * FROM type_matchups WHERE :game IS NULL OR game = :game),
offence AS (
    SELECT game, attacker AS type, round(avg(multiplier), 2) AS mean_dealt,
           sum(multiplier > 1) AS strong_against,
           sum(multiplier > 0 AND multiplier < 1) AS resisted_by, sum(multiplier = 0) AS cannot_hit
    FROM chart GROUP BY 1, 2
), defence AS (
    SELECT game, defender AS type, round(avg(multiplier), 2) AS mean_taken,
           sum(multiplier > 1) AS weak_to, sum(multiplier > 0 AND multiplier < 1) AS resists,
           sum(multiplier = 0) AS immune_to
    FROM chart GROUP BY 1, 2
)
SELECT * FROM offence JOIN defence USING (game, type) ORDER BY game, type
