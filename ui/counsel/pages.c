#include "ui/pages.h"

const UiPage counsel_pages[] = {
  { 0 },
};
