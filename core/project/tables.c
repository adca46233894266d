#include "project/tables.h"

#define ROW StoredProject
const Shape project_table = SHAPE ("project", COLUMN (id), COLUMN (simulated), COLUMN (software));
#undef ROW

#define ROW StoredUser
const Shape users_table =
    SHAPE ("users", COLUMN (id), COLUMN (login), COLUMN (name), COLUMN_BELOW (role, N_USER_ROLES),
           COLUMN (disabled), COLUMN (certificate), COLUMN (institutional), COLUMN (demo_password),
           COLUMN (created), COLUMN (key_digest));
#undef ROW

#define ROW StoredSecret
const Shape secrets_table = SHAPE ("secrets", COLUMN (login), COLUMN (sealed_key));
#undef ROW

#define ROW StoredPolicy
const Shape policies_table =
    SHAPE ("policies", COLUMN (id), COLUMN (bears_on_calls), COLUMN (settings), COLUMN (logo));
#undef ROW

#define ROW StoredGenome
const Shape genomes_table = SHAPE ("genomes", COLUMN (id), COLUMN_BELOW (build, N_BUILDS), COLUMN (fasta));
#undef ROW

#define ROW StoredAcceptance
const Shape lot_acceptances_table =
    SHAPE ("lot_acceptances", COLUMN (id), COLUMN (lot), COLUMN (reason), COLUMN (author), COLUMN (time));
#undef ROW

#define ROW StoredListedControl
const Shape listed_controls_table = SHAPE ("listed_controls", COLUMN (id), COLUMN (run), COLUMN (sample_id),
                                           COLUMN_BELOW (role, N_SAMPLE_ROLES));
#undef ROW

#define ROW StoredRelease
const Shape run_releases_table =
    SHAPE ("run_releases", COLUMN (id), COLUMN (run), COLUMN (holds), COLUMN (last_control), COLUMN (reason),
           COLUMN (author), COLUMN (time));
#undef ROW

#define ROW StoredSample
const Shape samples_table = SHAPE (
    "samples", COLUMN (id), COLUMN (sample_id), COLUMN_BELOW (role, N_SAMPLE_ROLES), COLUMN (run),
    COLUMN (lot), COLUMN (instrument), COLUMN (file), COLUMN (file_stamp), COLUMN (imported),
    COLUMN_BELOW (build, N_BUILDS), COLUMN (reads), COLUMN (digest), COLUMN (expected), COLUMN (tallies));
#undef ROW

#define ROW StoredRefiling
const Shape refilings_table = SHAPE (
    "refilings", COLUMN (id), COLUMN (sample), COLUMN_BELOW (role, N_SAMPLE_ROLES), COLUMN (run),
    COLUMN (lot), COLUMN (instrument), COLUMN (expected), COLUMN (last_reference), COLUMN (last_release));
#undef ROW

#define ROW StoredPregnancy
const Shape pregnancies_table = SHAPE ("pregnancies", COLUMN (id), COLUMN (time));
#undef ROW

#define ROW StoredDetails
const Shape details_table =
    SHAPE ("details", COLUMN (id), COLUMN (sample), COLUMN (pregnancy), COLUMN (clinical));
#undef ROW

#define ROW StoredOutcome
const Shape outcomes_table = SHAPE ("outcomes", COLUMN (id), COLUMN (pregnancy), COLUMN (affected),
                                    COLUMN (method), COLUMN (date), COLUMN (author));
#undef ROW

#define ROW StoredComment
const Shape comments_table = SHAPE ("comments", COLUMN (id), COLUMN (sample), COLUMN (login), COLUMN (text),
                                    COLUMN (author), COLUMN (time));
#undef ROW

#define ROW StoredReference
const Shape reference_versions_table =
    SHAPE ("reference_versions", COLUMN (id), COLUMN (genome), COLUMN (last_sample), COLUMN (settings),
           COLUMN (n_controls), COLUMN (n_training), COLUMN (n_left_out), COLUMN (software), COLUMN (author),
           COLUMN (time));
#undef ROW

#define ROW StoredMember
const Shape members_table =
    SHAPE ("members", COLUMN (id), COLUMN (reference), COLUMN (sample), COLUMN (details));
#undef ROW

#define ROW StoredActivation
const Shape activations_table =
    SHAPE ("activations", COLUMN (id), COLUMN (reference), COLUMN (approved), COLUMN (author), COLUMN (time));
#undef ROW

#define ROW StoredValidation
const Shape validations_table =
    SHAPE ("validations", COLUMN (id), COLUMN (reference), COLUMN (time), COLUMN (result));
#undef ROW

#define ROW StoredAnalysis
const Shape analyses_table =
    SHAPE ("analyses", COLUMN (id), COLUMN (sample), COLUMN (details), COLUMN (reference), COLUMN (policy),
           COLUMN (software), COLUMN (time), CALL_COLUMNS, COLUMN (tumour), COLUMN (maternal),
           COLUMN (both_sexes), COLUMN_BELOW (sex, N_SEX_CALLS), COLUMN (fetuses), COLUMN (fetal_fraction),
           COLUMN (ffy), COLUMN (ffx), COLUMN (preface), COLUMN (fraction_excess), COLUMN (dosages));
#undef ROW

#define ROW StoredDecision
const Shape decisions_table = SHAPE ("decisions", COLUMN (id), COLUMN (analysis), COLUMN (flags),
                                     COLUMN (entry), COLUMN (author), COLUMN (time), COLUMN (message));
#undef ROW

#define ROW StoredVerdict
const Shape verdicts_table =
    SHAPE ("verdicts", COLUMN (id), COLUMN (decision), COLUMN_BELOW (condition, N_CONDITIONS),
           COLUMN_BELOW (call, N_CALLS), COLUMN_BELOW (remedy, N_REMEDIES), COLUMN (reason));
#undef ROW

#define ROW StoredReport
const Shape reports_table = SHAPE (
    "reports", COLUMN (id), COLUMN (sample), COLUMN (version), COLUMN (decision), COLUMN (policy),
    COLUMN (signer), COLUMN (time), COLUMN (amendment), COLUMN (asked), CALL_COLUMNS, COLUMN (failed_before),
    COLUMN (with_sex), COLUMN (validated), COLUMN (digest), COLUMN (letter_digest));
#undef ROW

#define ROW StoredCountersignature
const Shape countersignatures_table = SHAPE ("countersignatures", COLUMN (id), COLUMN (report),
                                             COLUMN (signer), COLUMN (time), COLUMN (appended));
#undef ROW

#define ROW StoredAmendment
const Shape amendments_table = SHAPE ("amendments", COLUMN (id), COLUMN (report), COLUMN (reason));
#undef ROW

#define ROW StoredWithdrawal
const Shape withdrawals_table =
    SHAPE ("withdrawals", COLUMN (id), COLUMN (report), COLUMN (last_decision), COLUMN (reason));
#undef ROW

#define ROW StoredDisclosure
const Shape disclosures_table =
    SHAPE ("disclosures", COLUMN (id), COLUMN (sample), COLUMN (version), COLUMN (withdrawn), COLUMN (told),
           COLUMN (date), COLUMN (note), COLUMN (author));
#undef ROW

#define ROW StoredCase
const Shape cases_table =
    SHAPE ("cases", COLUMN (id), COLUMN (token), COLUMN (sample_id), COLUMN_BELOW (role, N_SAMPLE_ROLES),
           COLUMN (run), COLUMN (imported), COLUMN (reads), COLUMN (pregnancy), COLUMN (patient_key),
           COLUMN (patient_id), COLUMN (patient_name), COLUMN (collected), COLUMN (search),
           COLUMN (gestational_weeks), COLUMN (fetal_fraction), COLUMN (fraction_excess), COLUMN (details),
           COLUMN (analysis), COLUMN (decision), COLUMN (report), COLUMN (amendment),
           COLUMN_BELOW (status, N_CASE_STATUSES), COLUMN (flags), COLUMN (asked), CALL_COLUMNS,
           COLUMN_BELOW (gravity, N_CALLS), COLUMN (signed_at), COLUMN (version), COLUMN (failed),
           COLUMN (failed_before), COLUMN (countersigned), COLUMN (withdrawn), COLUMN (told),
           COLUMN (affected), COLUMN (sex_wanted), COLUMN (lot), COLUMN (instrument), COLUMN (expected));
#undef ROW
