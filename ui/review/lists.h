/* The lists of cases that the sidebar offers. */
#pragma once

#include "ui/badge.h"
#include "workflow/worklist.h"

typedef struct {
  const char *name, *title, *icon;
  WorklistShow show;
  gboolean counted;
  const char *empty_title, *empty_advice;
} CaseList;

/* For the user's role, ending with one that has no name. A user starts on the first. Texts are marked with
 * N_(). */
const CaseList *case_lists (Session *session);

/* A run's name, or words for the cases that have no run. */
const char *run_title (const char *name);

UiTone status_tone (CaseStatus status);
