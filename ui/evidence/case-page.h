/* The base of a page of evidence on the open case. It fetches what the case is seen against (its reference
 * and the laboratory's other cases), keeps that from case to case, and says so while the case has no
 * analysis. A subclass's template gives the content as a child of type "content". */
#pragma once

#include "plot/figures.h"
#include "ui/context.h"

#define UI_TYPE_CASE_PAGE (ui_case_page_get_type ())
G_DECLARE_DERIVABLE_TYPE (UiCasePage, ui_case_page, UI, CASE_PAGE, AdwBin)

struct _UiCasePageClass {
  AdwBinClass parent_class;

  /* Fills the page for a case that has an analysis. Both arguments are borrowed. */
  void (*show) (UiCasePage *page, const CaseView *view, const PlotSubject *subject);
};

/* The case on show, for a handler; NULL if there is none. Fills `subject`. */
const CaseView *ui_case_page_get (UiCasePage *self, PlotSubject *subject);

/* The autosome to look at first: that with the gravest call, and a common trisomy among equals. */
int ui_leading_chromosome (const Analysis *analysis);

/* That of the strongest segment, the mother's last; the leading one if there is no segment. */
int ui_strongest_segment_chromosome (const Analysis *analysis);
