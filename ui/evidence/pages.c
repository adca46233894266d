#include "ui/pages.h"

const UiPage evidence_pages[] = {
  { 0 },
};
