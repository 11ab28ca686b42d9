-- Times are Unix seconds. Discord ids are integers.

-- One row.
CREATE TABLE installation (
    epoch     TEXT NOT NULL,  -- empty at first; each restore takes a new one, which outdates every button
    ticked_at INTEGER  -- when the clock last ran
);
INSERT INTO installation (epoch) VALUES ('');

CREATE TABLE catalogues (
    hash TEXT PRIMARY KEY,
    body BLOB NOT NULL
);

CREATE TABLE games (
    -- Posted buttons carry the id, so it must never be reused.
    id              INTEGER PRIMARY KEY AUTOINCREMENT,
    game            TEXT    NOT NULL,
    status          TEXT    NOT NULL CHECK (status IN ('lobby', 'running', 'finished', 'cancelled')),
    guild_id        INTEGER,  -- NULL in a DM
    channel_id      INTEGER NOT NULL,
    message_id      INTEGER,  -- the lobby, or a DM's one panel
    host_id         INTEGER NOT NULL,
    run             INTEGER NOT NULL,  -- played alone and in private, wherever that is
    language        TEXT    NOT NULL,  -- empty in a DM that follows its player's
    options         TEXT    NOT NULL,
    pace            INTEGER NOT NULL,  -- waking seconds for a turn; 0 is no limit
    perks           TEXT    NOT NULL,
    seed            TEXT,
    key             BLOB    NOT NULL,
    catalogue       TEXT    NOT NULL REFERENCES catalogues,
    fingerprint     TEXT,  -- of key, set-up and catalogue, once play has begun
    rematch_of      INTEGER REFERENCES games ON DELETE SET NULL,
    lessons         TEXT,  -- NULL unless the game is guided
    picking         INTEGER NOT NULL,
    version         INTEGER NOT NULL,
    turn            INTEGER NOT NULL,
    to_act          INTEGER,  -- a seat
    stand_in        TEXT,  -- who plays this turn in that seat's person's place
    awaits_computer INTEGER NOT NULL,
    waiting_since   INTEGER NOT NULL,
    deadline        INTEGER,
    asleep          INTEGER NOT NULL,
    told            INTEGER,  -- the turn of the last table post
    trouble         TEXT,
    sealed          INTEGER NOT NULL,
    snapshot        BLOB,
    snapshot_format INTEGER NOT NULL,
    created_at      INTEGER NOT NULL,
    updated_at      INTEGER NOT NULL
);
CREATE INDEX games_by_channel ON games (channel_id, status);
CREATE INDEX games_by_rematch ON games (rematch_of) WHERE rematch_of IS NOT NULL;
CREATE INDEX games_awaiting_computers ON games (updated_at) WHERE awaits_computer;
CREATE INDEX games_by_deadline ON games (deadline) WHERE deadline IS NOT NULL;
CREATE INDEX games_by_guild ON games (guild_id, status) WHERE guild_id IS NOT NULL;
CREATE INDEX lobbies_by_age ON games (created_at) WHERE status = 'lobby';

-- A seat with neither a user nor a computer was that of someone since forgotten.
CREATE TABLE seats (
    game_id    INTEGER NOT NULL REFERENCES games,
    seat       INTEGER NOT NULL,
    user_id    INTEGER,
    name       TEXT,
    username   TEXT,
    computer   TEXT,  -- its level, where no person sits
    picks      TEXT    NOT NULL,
    missed     INTEGER NOT NULL,  -- deadlines in a row
    would_end  INTEGER NOT NULL,  -- their vote to cancel
    offered_to INTEGER,
    offered_by INTEGER,
    PRIMARY KEY (game_id, seat),
    CHECK (user_id IS NULL OR computer IS NULL)
) WITHOUT ROWID;
CREATE INDEX seats_by_user ON seats (user_id);

CREATE TABLE plans (
    game_id INTEGER NOT NULL REFERENCES games,
    seat    INTEGER NOT NULL,
    turn    INTEGER NOT NULL,  -- the one that it is for
    body    TEXT    NOT NULL,
    halted  TEXT,  -- why it left the turn to its owner
    PRIMARY KEY (game_id, seat)
) WITHOUT ROWID;

CREATE TABLE results (
    game_id INTEGER NOT NULL REFERENCES games,
    seat    INTEGER NOT NULL,
    won     INTEGER NOT NULL,
    score   INTEGER NOT NULL,
    PRIMARY KEY (game_id, seat)
) WITHOUT ROWID;

-- Someone with the defaults has no row.
CREATE TABLE preferences (
    user_id         INTEGER PRIMARY KEY,
    client_language TEXT,
    chosen_language TEXT,
    pictures        INTEGER NOT NULL,
    dm_reminders    INTEGER NOT NULL,
    dms_refused     INTEGER NOT NULL,  -- they have yet to be told
    asked_the_time  INTEGER NOT NULL,
    zone            TEXT,
    quiet_from      INTEGER NOT NULL,
    quiet_hours     INTEGER NOT NULL,
    away_until      INTEGER NOT NULL,
    delegates       INTEGER NOT NULL
);

-- What a player keeps between runs, in the game's own format.
CREATE TABLE profiles (
    user_id INTEGER NOT NULL,
    game    TEXT    NOT NULL,
    body    BLOB    NOT NULL,
    PRIMARY KEY (user_id, game)
) WITHOUT ROWID;

CREATE TABLE servers (
    guild_id INTEGER PRIMARY KEY,
    language TEXT,
    channels TEXT NOT NULL  -- where games may be opened; an empty list is anywhere
);

-- Append-only. With a game's key, options, picks and catalogue, enough to replay it.
CREATE TABLE moves (
    game_id INTEGER NOT NULL REFERENCES games,
    version INTEGER NOT NULL,  -- the one that this move made
    turn    INTEGER NOT NULL,
    seat    INTEGER NOT NULL,
    action  BLOB,  -- NULL is an undo
    mover   TEXT    NOT NULL,  -- person, computer, caretaker or plan
    made_at INTEGER NOT NULL,
    PRIMARY KEY (game_id, version)
) WITHOUT ROWID;

CREATE TABLE events (
    game_id INTEGER NOT NULL REFERENCES games,
    turn    INTEGER NOT NULL,
    version INTEGER NOT NULL,
    mover   TEXT    NOT NULL,
    body    BLOB    NOT NULL,
    PRIMARY KEY (game_id, turn, version)
) WITHOUT ROWID;

-- The position before each move that can still be taken back.
CREATE TABLE undo_points (
    game_id         INTEGER NOT NULL REFERENCES games,
    version         INTEGER NOT NULL,
    snapshot        BLOB    NOT NULL,
    snapshot_format INTEGER NOT NULL,
    PRIMARY KEY (game_id, version)
);

-- Messages that are owed. A row is deleted once its message is out.
CREATE TABLE notices (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    game_id    INTEGER NOT NULL REFERENCES games,
    kind       TEXT    NOT NULL,
    turn       INTEGER NOT NULL,
    user_id    INTEGER,  -- NULL for a table's post; otherwise a call to this one person
    attempts   INTEGER NOT NULL DEFAULT 0,  -- raised before each send
    tried_at   INTEGER,  -- the first time
    created_at INTEGER NOT NULL,
    due_at     INTEGER NOT NULL
);
CREATE INDEX notices_by_time ON notices (due_at);
CREATE INDEX notices_by_game ON notices (game_id);
CREATE INDEX notices_by_user ON notices (user_id) WHERE user_id IS NOT NULL;
