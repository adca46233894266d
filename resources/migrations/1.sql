-- The project file, version 1. Once released, a migration never changes: add the next number. A later one may
-- add tables, and columns that are NULL in existing rows; the audit trail's digests cover the rest.
--
-- Every table but `secrets` and `cases` is append-only, and the newest row of a kind is the one in force. Times
-- are Unix seconds. An `author` is a name to show; the audit trail has the login. A set of conditions has bit c
-- for autosome c + 1, bit 22 for the sex chromosomes and bit 23 for segments. Large values have a table of their
-- own, under the number of the row that they belong to, with a CRC-32 that is checked at each reading.

CREATE TABLE project (
  id INTEGER PRIMARY KEY CHECK (id = 1),
  simulated INTEGER NOT NULL,
  software TEXT NOT NULL
) STRICT;

CREATE TABLE audit (
  id INTEGER PRIMARY KEY,
  time INTEGER NOT NULL,
  user TEXT NOT NULL,
  action TEXT NOT NULL,
  changes INTEGER NOT NULL, -- 0 for viewing, exporting and signing in
  sample_id TEXT,
  detail TEXT,
  records TEXT, -- the rows that it added: "samples:7-7 counts:7-7"
  digest TEXT,  -- SHA-256 of those rows
  hash TEXT NOT NULL -- SHA-256 of the previous hash and the columns above
) STRICT;
CREATE INDEX audit_by_sample ON audit (sample_id);
CREATE TRIGGER audit_is_not_changed BEFORE UPDATE ON audit
  BEGIN SELECT RAISE (ABORT, 'the audit trail is append-only'); END;
CREATE TRIGGER audit_is_not_shortened BEFORE DELETE ON audit
  BEGIN SELECT RAISE (ABORT, 'the audit trail is append-only'); END;

-- The laboratory

CREATE TABLE users (
  id INTEGER PRIMARY KEY,
  login TEXT NOT NULL COLLATE NOCASE,
  name TEXT NOT NULL,
  role INTEGER NOT NULL,
  disabled INTEGER NOT NULL,
  certificate BLOB NOT NULL,
  institutional INTEGER NOT NULL,
  demo_password TEXT,
  created INTEGER NOT NULL
) STRICT;
CREATE INDEX users_by_login ON users (login);

-- Replaced in place, so that an old password opens nothing.
CREATE TABLE secrets (
  login TEXT PRIMARY KEY COLLATE NOCASE,
  sealed_key BLOB NOT NULL
) STRICT;

CREATE TABLE policies (
  id INTEGER PRIMARY KEY,
  bears_on_calls INTEGER NOT NULL, -- it differs from the one before in something that an analysis uses
  settings BLOB NOT NULL,
  logo INTEGER REFERENCES logos
) STRICT;

CREATE TABLE logos (
  id INTEGER PRIMARY KEY, crc INTEGER NOT NULL, data BLOB NOT NULL
) STRICT;
CREATE TABLE genomes (
  id INTEGER PRIMARY KEY,
  build INTEGER NOT NULL,
  fasta TEXT -- where it was read from, for decoding CRAM files; NULL for a table of GC
) STRICT;

CREATE TABLE gc_tracks (
  id INTEGER PRIMARY KEY REFERENCES genomes, crc INTEGER NOT NULL, data BLOB NOT NULL
) STRICT;

CREATE TABLE lot_acceptances (
  id INTEGER PRIMARY KEY,
  lot TEXT NOT NULL UNIQUE,
  reason TEXT NOT NULL,
  author TEXT NOT NULL,
  time INTEGER NOT NULL
) STRICT;

CREATE TABLE run_releases (
  id INTEGER PRIMARY KEY,
  run TEXT NOT NULL,
  holds INTEGER NOT NULL,
  last_control INTEGER REFERENCES samples, -- the newest control that had failed by then
  reason TEXT NOT NULL,
  author TEXT NOT NULL,
  time INTEGER NOT NULL
) STRICT;
CREATE INDEX run_releases_by_run ON run_releases (run);

-- The controls that a sheet listed, whether or not they could be imported.
CREATE TABLE listed_controls (
  id INTEGER PRIMARY KEY, run TEXT NOT NULL, sample_id TEXT NOT NULL, role INTEGER NOT NULL
) STRICT;
CREATE INDEX listed_controls_by_run ON listed_controls (run);

-- Samples

CREATE TABLE samples (
  id INTEGER PRIMARY KEY,
  sample_id TEXT NOT NULL UNIQUE,
  role INTEGER NOT NULL,
  run TEXT NOT NULL, -- empty if none was given
  lot TEXT,
  instrument TEXT,
  file TEXT,
  file_stamp TEXT, -- its size and time of change
  imported INTEGER NOT NULL,
  build INTEGER NOT NULL,
  reads REAL NOT NULL,
  digest TEXT NOT NULL, -- of the counts, whatever file they came from
  expected INTEGER NOT NULL, -- the conditions that a run control should show
  tallies BLOB NOT NULL
) STRICT;
CREATE INDEX samples_by_digest ON samples (digest);
CREATE INDEX samples_by_role ON samples (role, run);
CREATE INDEX samples_by_lot ON samples (lot, imported);

CREATE TABLE counts (
  id INTEGER PRIMARY KEY REFERENCES samples, crc INTEGER NOT NULL, data BLOB NOT NULL
) STRICT;

CREATE TABLE pregnancies (id INTEGER PRIMARY KEY, time INTEGER NOT NULL) STRICT;

-- Each version of a sample's clinical details and consent, and of whose it is.
CREATE TABLE details (
  id INTEGER PRIMARY KEY,
  sample INTEGER NOT NULL REFERENCES samples,
  pregnancy INTEGER NOT NULL REFERENCES pregnancies,
  clinical BLOB NOT NULL
) STRICT;
CREATE INDEX details_by_sample ON details (sample);

CREATE TABLE outcomes (
  id INTEGER PRIMARY KEY,
  pregnancy INTEGER NOT NULL REFERENCES pregnancies,
  affected INTEGER NOT NULL, -- −1 if it is not known after all
  method TEXT,
  date TEXT,
  author TEXT NOT NULL
) STRICT;
CREATE INDEX outcomes_by_pregnancy ON outcomes (pregnancy);

CREATE TABLE comments (
  id INTEGER PRIMARY KEY,
  sample INTEGER NOT NULL REFERENCES samples,
  login TEXT NOT NULL,
  text TEXT NOT NULL,
  author TEXT NOT NULL,
  time INTEGER NOT NULL
) STRICT;
CREATE INDEX comments_by_sample ON comments (sample);

-- References

CREATE TABLE reference_versions (
  id INTEGER PRIMARY KEY,
  genome INTEGER REFERENCES genomes,
  last_sample INTEGER REFERENCES samples, -- the newest in the project at the time
  settings TEXT NOT NULL,
  n_controls INTEGER NOT NULL,
  n_training INTEGER NOT NULL,
  n_left_out INTEGER NOT NULL,
  software TEXT NOT NULL,
  author TEXT NOT NULL,
  time INTEGER NOT NULL
) STRICT;

CREATE TABLE reference_summaries (
  id INTEGER PRIMARY KEY REFERENCES reference_versions, crc INTEGER NOT NULL, data BLOB NOT NULL
) STRICT;
CREATE TABLE reference_models (
  id INTEGER PRIMARY KEY REFERENCES reference_versions, crc INTEGER NOT NULL, data BLOB NOT NULL
) STRICT;

-- The samples that a reference used, each as it was then described.
CREATE TABLE members (
  id INTEGER PRIMARY KEY,
  reference INTEGER NOT NULL REFERENCES reference_versions,
  sample INTEGER NOT NULL REFERENCES samples,
  details INTEGER NOT NULL REFERENCES details,
  UNIQUE (reference, sample)
) STRICT;

CREATE TABLE activations (
  id INTEGER PRIMARY KEY,
  reference INTEGER NOT NULL REFERENCES reference_versions,
  approved INTEGER NOT NULL,
  author TEXT NOT NULL,
  time INTEGER NOT NULL
) STRICT;

CREATE TABLE validations (
  id INTEGER PRIMARY KEY,
  reference INTEGER NOT NULL REFERENCES reference_versions,
  time INTEGER NOT NULL,
  result BLOB NOT NULL
) STRICT;

-- Analyses and decisions

-- What an analysis was made from, and as much of it as lists and plots need.
CREATE TABLE analyses (
  id INTEGER PRIMARY KEY,
  sample INTEGER NOT NULL REFERENCES samples,
  details INTEGER NOT NULL REFERENCES details,
  reference INTEGER NOT NULL REFERENCES reference_versions,
  policy INTEGER REFERENCES policies, -- NULL for the defaults
  software TEXT NOT NULL,
  time INTEGER NOT NULL,
  high INTEGER NOT NULL, -- the conditions with each call; the others are low risk
  grey INTEGER NOT NULL,
  absent INTEGER NOT NULL,
  tumour INTEGER NOT NULL,
  maternal INTEGER NOT NULL, -- it found a gain or loss of the mother's
  both_sexes INTEGER NOT NULL, -- the fetal fraction could be measured for either sex
  sex INTEGER NOT NULL,
  fetuses INTEGER NOT NULL,
  fetal_fraction REAL,
  ffy REAL,
  ffx REAL,
  preface REAL,
  dosages BLOB NOT NULL -- 22 dosages and then their errors, as little-endian 32-bit floats
) STRICT;
CREATE INDEX analyses_by_sample ON analyses (sample);

CREATE TABLE analysis_results (
  id INTEGER PRIMARY KEY REFERENCES analyses, crc INTEGER NOT NULL, data BLOB NOT NULL
) STRICT;
CREATE TABLE profiles (
  id INTEGER PRIMARY KEY REFERENCES analyses, crc INTEGER NOT NULL, data BLOB NOT NULL
) STRICT;

CREATE TABLE decisions (
  id INTEGER PRIMARY KEY,
  analysis INTEGER NOT NULL REFERENCES analyses,
  flags INTEGER NOT NULL, -- those that the geneticist saw
  message TEXT, -- the geneticist's words for the patient, which the report prints
  entry INTEGER NOT NULL REFERENCES audit DEFERRABLE INITIALLY DEFERRED,
  author TEXT NOT NULL,
  time INTEGER NOT NULL
) STRICT;
CREATE INDEX decisions_by_analysis ON decisions (analysis);
CREATE INDEX decisions_by_entry ON decisions (entry);

CREATE TABLE verdicts (
  id INTEGER PRIMARY KEY,
  decision INTEGER NOT NULL REFERENCES decisions,
  condition INTEGER NOT NULL,
  call INTEGER NOT NULL,
  remedy INTEGER NOT NULL,
  reason TEXT,
  UNIQUE (decision, condition)
) STRICT;

-- Reports

CREATE TABLE reports (
  id INTEGER PRIMARY KEY,
  sample INTEGER NOT NULL REFERENCES samples,
  version INTEGER NOT NULL,
  decision INTEGER NOT NULL REFERENCES decisions,
  policy INTEGER REFERENCES policies,
  signer INTEGER NOT NULL REFERENCES users,
  time INTEGER NOT NULL,
  amendment TEXT, -- why it replaces the version before
  asked INTEGER NOT NULL, -- the conditions that it gives, and those with each call
  high INTEGER NOT NULL,
  grey INTEGER NOT NULL,
  absent INTEGER NOT NULL,
  with_sex INTEGER NOT NULL, -- it says something of the sex chromosomes
  failed_before INTEGER NOT NULL,
  validated INTEGER NOT NULL,
  digest TEXT NOT NULL, -- SHA-256 of the signed PDF
  letter_digest TEXT,
  UNIQUE (sample, version)
) STRICT;
CREATE INDEX reports_by_digest ON reports (digest);
CREATE INDEX reports_by_letter ON reports (letter_digest);

CREATE TABLE report_files (
  id INTEGER PRIMARY KEY REFERENCES reports, crc INTEGER NOT NULL, data BLOB NOT NULL
) STRICT;
CREATE TABLE letter_files (
  id INTEGER PRIMARY KEY REFERENCES reports, crc INTEGER NOT NULL, data BLOB NOT NULL
) STRICT;
CREATE TRIGGER report_is_not_changed BEFORE UPDATE ON report_files
  BEGIN SELECT RAISE (ABORT, 'a signed report never changes'); END;
CREATE TRIGGER report_is_not_removed BEFORE DELETE ON report_files
  BEGIN SELECT RAISE (ABORT, 'a signed report never changes'); END;

CREATE TABLE countersignatures (
  id INTEGER PRIMARY KEY,
  report INTEGER NOT NULL UNIQUE REFERENCES reports,
  signer INTEGER NOT NULL REFERENCES users,
  time INTEGER NOT NULL,
  appended BLOB NOT NULL -- what follows the signed bytes
) STRICT;

CREATE TABLE amendments (
  id INTEGER PRIMARY KEY,
  report INTEGER NOT NULL REFERENCES reports,
  reason TEXT NOT NULL
) STRICT;
CREATE INDEX amendments_by_report ON amendments (report);

CREATE TABLE withdrawals (
  id INTEGER PRIMARY KEY,
  report INTEGER NOT NULL UNIQUE REFERENCES reports,
  last_decision INTEGER NOT NULL REFERENCES decisions, -- this and all before it are void
  reason TEXT NOT NULL
) STRICT;

CREATE TABLE disclosures (
  id INTEGER PRIMARY KEY,
  sample INTEGER NOT NULL,
  version INTEGER NOT NULL,
  withdrawn INTEGER NOT NULL, -- what was told is that the report is withdrawn
  told TEXT NOT NULL,
  date TEXT NOT NULL,
  note TEXT,
  author TEXT NOT NULL,
  FOREIGN KEY (sample, version) REFERENCES reports (sample, version)
) STRICT;
CREATE INDEX disclosures_by_sample ON disclosures (sample);

-- Where each sample stands, worked out from the tables above whenever they change. It serves lists and
-- searches; signing works it out afresh.
CREATE TABLE cases (
  id INTEGER PRIMARY KEY REFERENCES samples,
  token INTEGER NOT NULL, -- changes with whatever a decision or a signature rests on
  sample_id TEXT NOT NULL,
  role INTEGER NOT NULL,
  run TEXT NOT NULL,
  imported INTEGER NOT NULL,
  reads REAL NOT NULL,
  pregnancy INTEGER NOT NULL,
  patient_key TEXT, -- the patient ID, folded
  patient_id TEXT,
  patient_name TEXT,
  collected TEXT,
  search TEXT NOT NULL,
  gestational_weeks REAL,
  fetal_fraction REAL,
  details INTEGER NOT NULL,
  analysis INTEGER,
  decision INTEGER,
  report INTEGER,
  amendment INTEGER,
  status INTEGER NOT NULL,
  flags INTEGER NOT NULL,
  asked INTEGER NOT NULL,
  sex_wanted INTEGER NOT NULL, -- the patient asked about the sex chromosomes, whatever the site-wide lock
  high INTEGER NOT NULL, -- among those asked for, after any decision
  grey INTEGER NOT NULL,
  absent INTEGER NOT NULL,
  gravity INTEGER NOT NULL, -- of the result: 0 is high risk
  signed_at INTEGER,
  version INTEGER NOT NULL, -- of the newest report, or 0
  failed INTEGER NOT NULL, -- its analysis called none of the common trisomies
  failed_before INTEGER NOT NULL, -- an earlier sample of the pregnancy gave no result
  countersigned INTEGER NOT NULL,
  withdrawn INTEGER NOT NULL,
  told INTEGER NOT NULL,
  affected INTEGER NOT NULL -- −1 without an outcome
) STRICT;
CREATE INDEX cases_by_urgency ON cases (role, status, gravity, id DESC);
CREATE INDEX cases_by_run ON cases (run, role);
CREATE INDEX cases_by_pregnancy ON cases (pregnancy);
CREATE INDEX cases_by_patient ON cases (patient_key);
