-- The rating with which each seat went into a rated game. It names nobody, and is kept when its player is
-- forgotten, so that a rebuild leaves their opponents' ratings as they were.
CREATE TABLE seat_ratings (
    game_id INTEGER NOT NULL REFERENCES games,
    seat    INTEGER NOT NULL,
    mu      REAL    NOT NULL,
    sigma   REAL    NOT NULL,
    PRIMARY KEY (game_id, seat)
) WITHOUT ROWID;

-- Release 0.1.0 had no house rules, but its card files could be edited. Its catalogues lack `rest_gold`,
-- and this is the hash of the one that it shipped.
UPDATE games SET house_rules = '{}' WHERE game = 'classic' AND house_rules IS NULL AND catalogue IN (
    SELECT hash FROM catalogues WHERE NOT instr(CAST(body AS TEXT), '"rest_gold"')
    AND hash != '15972fa78f88e7a13d4f2e506ef83d6a25f6b3495fc5f7217e04a8d810dce983'
);
