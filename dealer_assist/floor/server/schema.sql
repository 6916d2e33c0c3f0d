-- A login may read these tables and call these functions. It has no other way to write.
-- Running this again changes nothing.

CREATE SCHEMA IF NOT EXISTS floor;

CREATE TABLE IF NOT EXISTS floor.logins (
    login name PRIMARY KEY,
    terminal text NOT NULL,
    is_desk boolean NOT NULL
);
CREATE UNIQUE INDEX IF NOT EXISTS one_login_each ON floor.logins (lower(terminal));

-- The terminal that may add to a journal, besides the desks. It outlasts that terminal's login.
CREATE TABLE IF NOT EXISTS floor.journals (
    id text PRIMARY KEY,
    terminal text
);

-- What a share folder would hold. A row with no content is a folder.
CREATE TABLE IF NOT EXISTS floor.files (
    folder text COLLATE "C",
    name text COLLATE "C",
    content bytea,
    login name NOT NULL DEFAULT session_user,
    PRIMARY KEY (folder, name)
);
-- The files are packed already.
ALTER TABLE floor.files ALTER content SET STORAGE EXTERNAL;

-- Each time that a desk has taken its turn at a hand. `seq` and `tip` name the last entry in its
-- journal: before it wrote while the state is 'begun', and afterwards once it is 'written'.
CREATE TABLE IF NOT EXISTS floor.reservations (
    journal text,
    round bigint,
    box integer,
    turn integer,
    desk text NOT NULL,
    seq bigint NOT NULL,
    tip text NOT NULL,
    state text NOT NULL DEFAULT 'begun' CHECK (state IN ('begun', 'written', 'withdrawn')),
    dispute integer UNIQUE,
    terminal text NOT NULL,
    made timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (journal, round, box, turn)
);

GRANT SELECT ON ALL TABLES IN SCHEMA floor TO PUBLIC;

CREATE OR REPLACE FUNCTION floor.caller(must_be_desk boolean) RETURNS floor.logins
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    me floor.logins;
BEGIN
    SELECT * INTO me FROM floor.logins WHERE login = session_user;
    IF NOT FOUND THEN
        RAISE insufficient_privilege USING MESSAGE = 'it is not a terminal''s login';
    ELSIF must_be_desk AND NOT me.is_desk THEN
        RAISE insufficient_privilege USING MESSAGE = 'it is not a desk''s login';
    END IF;
    RETURN me;
END $$;

-- A journal belongs to the table that first sends it or, if a desk passes it on, to the table that
-- it names. Entries are never replaced, by anyone.
CREATE OR REPLACE FUNCTION floor.put(path text, bytes bytea, table_name text) RETURNS void
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    parts text[] := string_to_array(path, '/');
    depth integer := cardinality(parts);
    me floor.logins := floor.caller(parts[1] = 'desks');
BEGIN
    IF path !~ ('^((tables|desk-journals)/[0-9a-f]{32}/[0-9]{8}|(desks|files)/[0-9a-f]{32})'
        || '/[0-9a-z.-]+$')
        OR length(path) > 200 OR coalesce(length(bytes), -1) NOT BETWEEN 0 AND 33554432 THEN
        RAISE insufficient_privilege USING MESSAGE = 'a share holds no such file';
    END IF;
    IF parts[1] <> 'files' THEN
        INSERT INTO floor.journals
        VALUES (parts[2], CASE WHEN me.is_desk THEN table_name ELSE me.terminal END)
        ON CONFLICT DO NOTHING;
    END IF;
    IF NOT me.is_desk AND NOT EXISTS (
        SELECT FROM floor.journals WHERE id = parts[2] AND lower(terminal) = lower(me.terminal)
    ) THEN
        RAISE insufficient_privilege
        USING MESSAGE = format('it is for %s, and the journal is not that terminal''s', me.terminal);
    END IF;
    INSERT INTO floor.files (folder, name, content)
    SELECT array_to_string(parts[:level - 1], '/'), parts[level],
        CASE WHEN level = depth THEN bytes END
    FROM generate_series(1, depth) AS level
    ON CONFLICT DO NOTHING;
    IF me.is_desk AND parts[1] IN ('desks', 'files') THEN
        UPDATE floor.files SET content = bytes, login = session_user
        WHERE folder = parts[1] || '/' || parts[2] AND name = parts[3] AND content <> bytes;
    END IF;
END $$;

CREATE OR REPLACE FUNCTION floor.remove(path text) RETURNS void
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    parts text[] := string_to_array(path, '/');
BEGIN
    PERFORM floor.caller(true);
    IF parts[1] NOT IN ('desks', 'files') THEN
        RAISE insufficient_privilege USING MESSAGE = 'entries are never removed';
    END IF;
    DELETE FROM floor.files WHERE folder = parts[1] || '/' || parts[2] AND name = parts[3];
END $$;

-- Returns no row if another desk has taken that turn. `last_dispute` is the highest number that the
-- desk knows of, which covers a floor's years before the server, or NULL if it wants no number.
CREATE OR REPLACE FUNCTION floor.reserve(
    journal text, round bigint, box integer, turn integer,
    desk text, seq bigint, tip text, last_dispute integer
) RETURNS SETOF floor.reservations
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
#variable_conflict use_column
BEGIN
    -- Plain SQL would take the INSERT's weaker lock first, and two desks would deadlock.
    LOCK floor.reservations IN EXCLUSIVE MODE;
    RETURN QUERY
    INSERT INTO floor.reservations (journal, round, box, turn, desk, seq, tip, dispute, terminal)
    VALUES (
        $1, $2, $3, $4, $5, $6, $7,
        CASE WHEN $8 IS NOT NULL THEN
            greatest($8, (SELECT max(dispute) FROM floor.reservations)) + 1
        END,
        (floor.caller(true)).terminal
    )
    ON CONFLICT (journal, round, box, turn) DO NOTHING
    RETURNING *;
END $$;

-- With no `seq`, the desk wrote nothing and gives its dispute number back.
CREATE OR REPLACE FUNCTION floor.end_reservation(
    journal text, round bigint, box integer, turn integer, seq bigint, tip text
) RETURNS void
LANGUAGE sql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
    UPDATE floor.reservations AS mine
    SET state = CASE WHEN $5 IS NULL THEN 'withdrawn' ELSE 'written' END,
        dispute = CASE WHEN $5 IS NOT NULL THEN dispute END,
        seq = coalesce($5, mine.seq),
        tip = coalesce($6, mine.tip)
    WHERE (mine.journal, mine.round, mine.box, mine.turn) = ($1, $2, $3, $4)
        AND state = 'begun' AND terminal = (floor.caller(true)).terminal;
$$;
