-- Version 2: a sample can be refiled, a user's row vouches for their stored key, and a run's boys check its
-- fetal fractions.

-- The newest row of a sample replaces these columns of `samples`, which stay as they were imported.
CREATE TABLE refilings (
  id INTEGER PRIMARY KEY,
  sample INTEGER NOT NULL REFERENCES samples,
  role INTEGER NOT NULL,
  run TEXT NOT NULL,
  lot TEXT,
  instrument TEXT,
  expected INTEGER NOT NULL,
  last_reference INTEGER REFERENCES reference_versions, -- the newest by then, if this changes what trains one
  last_release INTEGER REFERENCES run_releases -- the newest by then, if this changes what holds a run
) STRICT;
CREATE INDEX refilings_by_sample ON refilings (sample);

ALTER TABLE cases ADD COLUMN lot TEXT;
ALTER TABLE cases ADD COLUMN instrument TEXT;
ALTER TABLE cases ADD COLUMN expected INTEGER NOT NULL DEFAULT 0;
UPDATE cases SET (lot, instrument, expected) = (SELECT lot, instrument, expected FROM samples WHERE id = cases.id);
DROP INDEX samples_by_role;
DROP INDEX samples_by_lot;
CREATE INDEX cases_by_lot ON cases (lot, imported);

ALTER TABLE analyses ADD COLUMN fraction_excess REAL; -- in SD, of the other estimates over a boy's FFY
ALTER TABLE cases ADD COLUMN fraction_excess REAL;

ALTER TABLE users ADD COLUMN key_digest TEXT; -- SHA-256 of secrets.sealed_key; NULL for a key from version 1
