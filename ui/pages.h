/* The pages of the window. Each folder of ui/ lists its own in its pages.c. A page is made when it is first
 * shown, has no header bar, scrolls itself, and must fit 1130×680. It fills itself with ui_watch()
 * (context.h). */
#pragma once

#include "workflow/session.h"

#include <adwaita.h>

typedef enum {
  UI_PLACE_CASE,       /* about the open case, in the sidebar beside it */
  UI_PLACE_RUN,        /* about the chosen run, as a tab beside its cases */
  UI_PLACE_LABORATORY, /* in the main sidebar */
} UiPlace;

typedef struct {
  UiPlace place;
  int order;         /* within the place, lowest first */
  const char *name;  /* the target of the action "win.show-page" */
  const char *title; /* marked with N_() */
  const char *icon;
  Permit permit; /* who is offered it */
  GtkWidget *(*create) (void);
} UiPage;

/* Each ends with an entry that has no name. */
extern const UiPage review_pages[], evidence_pages[], counsel_pages[], validation_pages[], manage_pages[];

/* The UiPage of a place that the user is offered, in order. */
GPtrArray *ui_pages_offered (GtkWidget *widget, UiPlace place);

/* NULL unless the user is offered a page of this name. */
const UiPage *ui_page_named (GtkWidget *widget, const char *name);

/* An empty widget that makes the page when it is first shown. */
GtkWidget *ui_page_holder_new (const UiPage *page);
