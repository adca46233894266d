#include "ui/pages.h"

const UiPage validation_pages[] = {
  { 0 },
};
