#include "workflow/specimen.h"

#include "base/i18n.h"
#include "report/document.h"
#include "workflow/issue.h"

GBytes *
letterhead_specimen (const Policy *policy, GError **error)
{
  g_auto (LanguageScope) scope = language_use (policy->language);
  g_autofree char *address = letterhead_address (policy);
  g_autoptr (GDateTime) now = g_date_time_new_now_local ();
  PageSetup setup = letterhead_setup (policy, address);
  DocumentInfo info = { _ ("Non-invasive prenatal screening report"), _ ("Specimen"), .created = now };
  g_autoptr (Document) document = document_new (&setup, &info);
  document_callout (document, TONE_PLAIN, _ ("Specimen"),
                    _ ("The patient’s details and the result follow here."));
  return document_render (document, error);
}
