-- The games in the database, and how many of their cards can be played
SELECT g.game, g.mode, g.name, g.cards,
       (SELECT count(*) FROM card_stats WHERE game = g.game AND supported) AS supported, g.decks
FROM game_stats AS g WHERE :game IS NULL OR g.game = :game ORDER BY g.game
