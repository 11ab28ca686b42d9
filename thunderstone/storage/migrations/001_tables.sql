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
    language        TEXT    NOT NULL,  -- empty in a DM that follows its player's
    options         TEXT    NOT NULL,
    seed            TEXT,
    key             BLOB    NOT NULL,
    catalogue       TEXT    NOT NULL REFERENCES catalogues,
    rematch_of      INTEGER REFERENCES games,
    lessons         TEXT,  -- NULL unless the game is guided
    picking         INTEGER NOT NULL,
    version         INTEGER NOT NULL,
    turn            INTEGER NOT NULL,
    to_act          INTEGER,  -- a seat
    awaits_computer INTEGER NOT NULL,
    sealed          INTEGER NOT NULL,
    snapshot        BLOB,
    snapshot_format INTEGER NOT NULL,
    created_at      INTEGER NOT NULL,
    updated_at      INTEGER NOT NULL
);
CREATE INDEX games_by_channel ON games (channel_id, status);
CREATE INDEX games_by_rematch ON games (rematch_of) WHERE rematch_of IS NOT NULL;
CREATE INDEX games_awaiting_computers ON games (updated_at) WHERE awaits_computer;
CREATE INDEX finished_by_guild ON games (guild_id) WHERE status = 'finished';
CREATE INDEX lobbies_by_age ON games (created_at) WHERE status = 'lobby';

CREATE TABLE seats (
    game_id  INTEGER NOT NULL REFERENCES games,
    seat     INTEGER NOT NULL,
    user_id  INTEGER,
    name     TEXT,
    username TEXT,
    computer TEXT,  -- its level, where no person sits
    picks    TEXT    NOT NULL,
    PRIMARY KEY (game_id, seat),
    CHECK ((user_id IS NULL) != (computer IS NULL))
) WITHOUT ROWID;
CREATE INDEX seats_by_user ON seats (user_id);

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
    pictures        INTEGER NOT NULL
);

-- Append-only. With a game's key, options, picks and catalogue, enough to replay it.
CREATE TABLE moves (
    game_id INTEGER NOT NULL REFERENCES games,
    version INTEGER NOT NULL,  -- the one that this move made
    turn    INTEGER NOT NULL,
    seat    INTEGER NOT NULL,
    action  BLOB,  -- NULL is an undo
    made_at INTEGER NOT NULL,
    PRIMARY KEY (game_id, version)
) WITHOUT ROWID;

CREATE TABLE events (
    game_id INTEGER NOT NULL REFERENCES games,
    turn    INTEGER NOT NULL,
    version INTEGER NOT NULL,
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

-- Posts that are owed to a channel. A row is deleted once its post is out.
CREATE TABLE notices (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    game_id    INTEGER NOT NULL REFERENCES games,
    kind       TEXT    NOT NULL,
    turn       INTEGER NOT NULL,
    attempts   INTEGER NOT NULL DEFAULT 0,  -- raised before each send
    created_at INTEGER NOT NULL,
    due_at     INTEGER NOT NULL
);
CREATE INDEX notices_by_time ON notices (due_at);
CREATE INDEX notices_by_game ON notices (game_id);
