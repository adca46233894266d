/* A project of simulated pregnancies and made-up people, with one case of each kind that a laboratory meets.
 */
#pragma once

#include "workflow/session.h"

typedef enum {
  DEMO_FULL,  /* a few seconds to make */
  DEMO_SMALL, /* for tests: the same users and named cases, on coarser bins and with fewer other samples */
} DemoSize;

/* Each user's login is their role's key: "geneticist", "counsellor" or "manager". */
#define DEMO_PASSWORD "demo-password"

/* Refuses to replace a file, and leaves none behind if it fails. Nobody is signed in to the session. */
Session *demo_create (const char *path, DemoSize size, const Job *job, GError **error);
