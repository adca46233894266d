#include "ui/pages.h"

const UiPage review_pages[] = {
  { 0 },
};
