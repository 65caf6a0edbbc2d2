-- Each team's best attack on each type, its members weak to it, and its holes
WITH chart AS MATERIALIZED (SELECT * FROM type_matchups WHERE :game IS NULL OR game = :game),
attacks AS MATERIALIZED (SELECT * FROM team_moves WHERE category <> 'status'),
members AS MATERIALIZED (
    SELECT r.game, r.team_id, r.place, min(t.type) AS one, nullif(max(t.type), min(t.type)) AS other
    FROM team_rosters AS r
    JOIN card_types AS t ON t.game = r.game AND t.card_id = r.card_id AND t.role = 'type'
    GROUP BY 1, 2, 3
), offence AS MATERIALIZED (
    SELECT game, team_id, type, multiplier, name FROM (
        SELECT a.game, a.team_id, c.defender AS type, c.multiplier, a.name,
               row_number() OVER (PARTITION BY a.game, a.team_id, c.defender
                                  ORDER BY c.multiplier DESC, a.power DESC, a.name) AS rank
        FROM attacks AS a JOIN chart AS c ON c.game = a.game AND c.attacker = a.type)
    WHERE rank = 1
), defence AS (
    SELECT m.game, m.team_id, c.attacker AS type,
           sum(c.multiplier * coalesce(o.multiplier, 1) > 1) AS weak,
           sum(c.multiplier * coalesce(o.multiplier, 1) < 1) AS resistant
    FROM members AS m JOIN chart AS c ON c.game = m.game AND c.defender = m.one
    LEFT JOIN chart AS o ON o.game = m.game AND o.attacker = c.attacker AND o.defender = m.other
    GROUP BY 1, 2, 3
)
SELECT d.game, d.team_id AS team, d.type, o.multiplier AS best_multiplier, o.name AS best_move,
       d.weak, d.resistant,
       CASE (coalesce(o.multiplier, 0) <= 1) + 2 * (d.weak > 0 AND d.resistant = 0)
            WHEN 1 THEN 'offence' WHEN 2 THEN 'defence' WHEN 3 THEN 'both' END AS hole
FROM defence AS d LEFT JOIN offence AS o USING (game, team_id, type) ORDER BY 1, 2, 3
